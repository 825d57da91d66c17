# Bash completion for ramrod. The commands and their options come from the program's own help.
# shellcheck shell=bash

# Offers those of the lines in $1 that start with the word being typed.
_ramrod_offer() {
    local line
    while IFS= read -r line; do
        [[ -n $line && $line == "$word"* ]] && COMPREPLY+=("$line")
    done <<<"$1"
}

# Offers folders, and the files whose names match a pattern.
_ramrod_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -d -- "$word"; compgen -f -X "!$1" -- "$word")
}

_ramrod_commands() {
    "$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

_ramrod_options() {
    "$program" "$command" --help 2>/dev/null | sed -n '/^Options:/,/^$/s/^  \(-., \)\?\(--[a-z-]*\).*/\2/p'
}

_ramrod_takes_value() {
    "$program" "$command" --help 2>/dev/null | grep -qE -- "^  (-., )?$1(, --[a-z-]+)? [^ ]"
}

# The procedures, tables and charts of a file and of all that it uses.
_ramrod_procedures() {
    "$program" check --flat "$1" 2>/dev/null | sed -nE 's/^(procedure|table|chart) ([[:alnum:]_]+).*/\2/p'
}

_ramrod_value() {
    case $1 in
    --with | --against | --beside) _ramrod_files '*.rules' ;;
    -o | --output | --record | --as) _ramrod_files '*' ;;
    --players) _ramrod_offer $'tactics\nrandom\nsearch\nunaided\nhuman' ;;
    --format) _ramrod_offer $'text\nmarkdown\nhtml\njson' ;;
    --units) _ramrod_offer $'in\ncm' ;;
    --mode) _ramrod_offer $'play\numpire\nresolver' ;;
    --dice) _ramrod_offer $'table\nseeded' ;;
    esac
}

_ramrod() {
    local program=${COMP_WORDS[0]/#\~/$HOME} command=${COMP_WORDS[1]}
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _ramrod_offer "$(_ramrod_commands)"$'\nhelp\n--help\n--version'
    elif [[ $command == help ]]; then
        _ramrod_offer "$(_ramrod_commands)"
    elif [[ $word == -* ]]; then
        _ramrod_offer "$(_ramrod_options)"
    elif [[ $previous == -* ]] && _ramrod_takes_value "$previous"; then
        _ramrod_value "$previous"
    elif [[ $command == new ]]; then
        ((COMP_CWORD == 2)) && _ramrod_offer $'scenario\nvariant\nrules'
    elif [[ $command == odds && $COMP_CWORD == 3 ]]; then
        _ramrod_offer "$(_ramrod_procedures "${previous/#\~/$HOME}")"
    elif [[ $command == merge || $command == replay ]]; then
        _ramrod_files '*'
    else
        _ramrod_files '*.rules'
        [[ $command == play ]] && mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -X '!*.game' -- "$word")
    fi
    return 0
}

complete -F _ramrod ramrod
