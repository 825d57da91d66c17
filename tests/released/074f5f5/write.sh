#!/bin/sh
# Wrote stored/ and results/. Usage: write.sh CHECKOUT, where the release is checked out and built.
set -eu
checkout=$(cd "$1" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
PATH=$checkout/build:$PATH
mkdir "$here/stored"
cd "$here/stored"
mkdir own language shipped names rosters records shards c

# Rules that need no shipped file.
cp "$checkout"/tests/samples/*.rules "$checkout/tests/language/games/iron-roads.rules" own
cp "$checkout"/tests/language/meaning/*.rules "$checkout/tests/language/syntax/as-typed.rules" language
(cd own && ramrod new rules skirmish)
ramrod check --flat "$checkout/examples/strait-of-teeth.rules" > own/flat-strait.rules
cp "$checkout/tests/language/warnings/band-overlap.rules" own
cat > own/long-muskets.rules <<'END'
variant "Long Muskets" of "skirmish"

setting volley_bonus: 0

change weapon Musket { long: up to 15" }
add to shoot.hits { "Drill": + volley_bonus }
END

# Files built on the shipped rules.
cp "$checkout"/examples/*.rules shipped
for file in "$checkout"/rules/*.rules; do
    rules=$(basename "$file" .rules)
    (cd shipped && ramrod new scenario "on-$rules" --using "$rules" && ramrod new variant "of-$rules" --of "$rules")
done
python3 -B "$here/../shipped_names.py" "$checkout" names

# A roster as it was typed, as Ramrod wrote it, and as spreadsheets save that.
cat > rosters/typed.csv <<'END'
Side;Group;Name;Troop;Count;X (in);Y (in);Strength;Move (cm);Has;Has no;Notes
Blue;1re Brigade > Tête;Légère;Foot;;10,5;4;5;;;;first in
;1re Brigade;"King's Own; ""Left"" Wing";Foot;;18;4;;12,5;;Steady;
;;Chasseurs à cheval;Horse;;26;4;3;;Steady;;
Red;;Jäger – Œuvre;Foot;;10;20;6;;;;
;;=1+1;Horse;;26;20;;;;;
END
roster() {
    cat > "rosters/$1.rules" <<END
scenario "Côte d’Or" using "../own/skirmish"

board: 36" x 24"
turns: 6

side Blue { units from "$1.csv" }
side Red { units from "$1.csv" }

victory {
  "Rout":   each side wins if count(side.enemies) is 0
  "Losses": each side scores count(side.opponent.lost)
}
END
}
for name in typed printed utf-16 windows-1252; do roster $name; done
ramrod print rosters/typed.rules -o rosters/printed.csv
for encoding in utf-16 windows-1252; do
    sed '1s/^\xef\xbb\xbf//; s/\r*$/\r/' rosters/printed.csv | iconv -f utf-8 -t $encoding > rosters/$encoding.csv
    sed 's/$/\r/' rosters/$encoding.rules | iconv -f utf-8 -t $encoding > saved
    mv saved rosters/$encoding.rules
done

# Records. After the first three arguments come the lines that a person types.
record() {
    name=$1 scenario=$2 options=$3
    shift 3
    printf '%s\n' "$@" | ramrod play "$scenario" $options --record "records/$name.game" > /dev/null
}
record brigade shipped/lundys-lane.rules "--seed 1814 --set turns=6"
record hexes own/iron-roads.rules "--seed 2 --players tactics,random"
record search own/skirmish-trial.rules "--seed 3 --players search:20,tactics --with own/long-muskets.rules --set turns=6"
record person own/skirmish-trial.rules "--seed 4 --players human,tactics --set turns=2" \
    march "10 9.5" march "3 north" undo "2 north-east" march stay $(yes auto | head -n 9)
record stopped-grid shipped/awi-grid.rules "--seed 5 --players human,tactics" \
    $(yes auto | head -n 40) undo quit
record stopped-duel shipped/weehawken.rules "--seed 6 --players human,search:20" \
    Burr move_and_run "5 north" $(yes auto | head -n 12) quit
record stopped-table-dice rosters/typed.rules "--seed 7 --players tactics --dice table" \
    2 undo 6 1 "5 1 1 2 3 6" quit
record table-dice own/iron-roads.rules "--seed 8 --players tactics --dice table --set turns=1" \
    Probe March Assault Probe Probe Offensive $(yes auto | head -n 9)
sed 's/$/\r/' records/person.game > records/person-by-mail.game

for shard in 1 2 3; do
    ramrod sim own/meeting.rules --games 200 --seed 9 --shard $shard/3 > shards/meeting-$shard
done
for shard in 1 2; do
    ramrod sim shipped/weehawken.rules --games 40 --sweep turns=6,12 --shard $shard/2 > shards/sweep-$shard
done

# C programs, with their rules flattened so that later tactics do not change what they print.
ramrod check --flat "$checkout/examples/weehawken.rules" > c/weehawken.rules
cp "$checkout/examples/embed/embed.c" c
sed -n '/^```c$/,/^```$/{/^```/!p}' "$checkout/docs/embedding.md" > c/manual.c
python3 -B "$here/../header_names.py" < "$checkout/runtime/include/ramrod.h" > c/header.c
module=$(mktemp -d)
ramrod build c/weehawken.rules --no-library -o "$module"
for program in embed manual header; do
    cc -I"$module" -I"$checkout/runtime/include" c/$program.c "$module/weehawken.c" "$checkout/build/libramrod.a" -lm \
        -o "$module/$program"
    "$module/$program" > c/$program.txt
done
rm -r "$module"

python3 -B "$here/../record_results.py" "$checkout/build/ramrod" "$here"
