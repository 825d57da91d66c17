/* Angles without the C library's trigonometry, whose last digits differ from one machine to the next. */
#include "battlefield/plane.h"

/* An acute angle's sine, and those of its reflections. */
#define SINE(degrees, sine) \
    [degrees] = (sine), [180 - (degrees)] = (sine), [180 + (degrees)] = -(sine), \
    [360 - (degrees)] = -(sine), [360 + (degrees)] = (sine)

const double rr_sines[360 + 91] = {
    [90] = 1,
    [270] = -1,
    [450] = 1,
    SINE(1, 0.0174524064372835),
    SINE(2, 0.034899496702501),
    SINE(3, 0.0523359562429438),
    SINE(4, 0.0697564737441253),
    SINE(5, 0.0871557427476582),
    SINE(6, 0.104528463267653),
    SINE(7, 0.121869343405147),
    SINE(8, 0.139173100960065),
    SINE(9, 0.156434465040231),
    SINE(10, 0.17364817766693),
    SINE(11, 0.190808995376545),
    SINE(12, 0.207911690817759),
    SINE(13, 0.224951054343865),
    SINE(14, 0.241921895599668),
    SINE(15, 0.258819045102521),
    SINE(16, 0.275637355816999),
    SINE(17, 0.292371704722737),
    SINE(18, 0.309016994374947),
    SINE(19, 0.325568154457157),
    SINE(20, 0.342020143325669),
    SINE(21, 0.3583679495453),
    SINE(22, 0.374606593415912),
    SINE(23, 0.390731128489274),
    SINE(24, 0.4067366430758),
    SINE(25, 0.422618261740699),
    SINE(26, 0.438371146789077),
    SINE(27, 0.453990499739547),
    SINE(28, 0.469471562785891),
    SINE(29, 0.484809620246337),
    SINE(30, 0.5),
    SINE(31, 0.515038074910054),
    SINE(32, 0.529919264233205),
    SINE(33, 0.544639035015027),
    SINE(34, 0.559192903470747),
    SINE(35, 0.573576436351046),
    SINE(36, 0.587785252292473),
    SINE(37, 0.601815023152048),
    SINE(38, 0.615661475325658),
    SINE(39, 0.629320391049837),
    SINE(40, 0.642787609686539),
    SINE(41, 0.656059028990507),
    SINE(42, 0.669130606358858),
    SINE(43, 0.681998360062498),
    SINE(44, 0.694658370458997),
    SINE(45, 0.707106781186547),
    SINE(46, 0.719339800338651),
    SINE(47, 0.73135370161917),
    SINE(48, 0.743144825477394),
    SINE(49, 0.754709580222772),
    SINE(50, 0.766044443118978),
    SINE(51, 0.777145961456971),
    SINE(52, 0.788010753606722),
    SINE(53, 0.798635510047293),
    SINE(54, 0.809016994374947),
    SINE(55, 0.819152044288992),
    SINE(56, 0.829037572555042),
    SINE(57, 0.838670567945424),
    SINE(58, 0.848048096156426),
    SINE(59, 0.857167300702112),
    SINE(60, 0.866025403784439),
    SINE(61, 0.874619707139396),
    SINE(62, 0.882947592858927),
    SINE(63, 0.891006524188368),
    SINE(64, 0.898794046299167),
    SINE(65, 0.90630778703665),
    SINE(66, 0.913545457642601),
    SINE(67, 0.92050485345244),
    SINE(68, 0.927183854566787),
    SINE(69, 0.933580426497202),
    SINE(70, 0.939692620785908),
    SINE(71, 0.945518575599317),
    SINE(72, 0.951056516295154),
    SINE(73, 0.956304755963035),
    SINE(74, 0.961261695938319),
    SINE(75, 0.965925826289068),
    SINE(76, 0.970295726275996),
    SINE(77, 0.974370064785235),
    SINE(78, 0.978147600733806),
    SINE(79, 0.981627183447664),
    SINE(80, 0.984807753012208),
    SINE(81, 0.987688340595138),
    SINE(82, 0.99026806874157),
    SINE(83, 0.992546151641322),
    SINE(84, 0.994521895368273),
    SINE(85, 0.996194698091746),
    SINE(86, 0.997564050259824),
    SINE(87, 0.998629534754574),
    SINE(88, 0.999390827019096),
    SINE(89, 0.999847695156391),
};

/* For a slope from 0 to 1, to within a thousandth of a degree (Abramowitz and Stegun, 4.4.47). */
static double degrees_of_slope(double slope)
{
    const double degrees_per_radian = 57.29577951308232;
    double square = slope * slope;
    double series =
        0.9998660 + square * (-0.3302995 + square * (0.1801410 + square * (-0.0851330 + square * 0.0208351)));
    return slope * series * degrees_per_radian;
}

RrAngle rr_bearing_of(Vector v)
{
    double east = fabs(v.x);
    double north = fabs(v.y);
    if (east == 0 && north == 0)
        return 0;
    RrAngle angle = (RrAngle)(degrees_of_slope(lesser(east, north) / greater(east, north)) + 0.5);
    angle += (east > north) * (90 - 2 * angle);
    angle += (v.y < 0) * (180 - 2 * angle);
    return angle + ((v.x < 0) & (angle > 0)) * (360 - 2 * angle);
}

RrPoint rr_offset(RrPoint from, RrAngle bearing, RrLength length)
{
    return point_after(from, times(direction_of(bearing), length));
}
