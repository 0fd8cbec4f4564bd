# shellcheck shell=bash
# Completion of tenon for bash. The build fills in the table of commands.

# Sets `known`, and the `options` and `positionals` of the command named. Fails if there is none.
_tenon_table() {
    # @TABLE@
    return 0
}

# Offers those of the lines on standard input that start with the current word.
_tenon_offer() {
    local line
    while IFS= read -r line; do
        if [[ -n $line && $line == "$current"* ]]; then
            COMPREPLY+=("$line")
        fi
    done
}

_tenon_values() {
    local folder
    case $1 in
    'one of '*)
        _tenon_offer < <(tr ' ' '\n' <<<"${1#one of }")
        ;;
    routes)
        _tenon_offer < <("$program" routes --json 2>/dev/null |
            grep -o '"route":"[^"]*' | cut -d '"' -f 4)
        ;;
    nodes)
        _tenon_offer < <(for folder in "${given[0]/#\~/$HOME}"/nodes/*/; do
            folder=${folder%/}
            folder=${folder##*/}
            [[ $folder == '*' ]] || echo "${folder%%@*}"
        done | uniq)
        ;;
    runs)
        compopt -o dirnames 2>/dev/null
        ;;
    files)
        compopt -o default 2>/dev/null
        ;;
    esac
}

# The next word of each command that starts with the words typed so far.
_tenon_next_words() {
    local entry
    for entry in "${known[@]}"; do
        if [[ $entry == "$1"* ]]; then
            entry=${entry#"$1"}
            echo "${entry%%[ :]*}"
        fi
    done | uniq
    echo --help
}

_tenon() {
    local program=${COMP_WORDS[0]/#\~/$HOME} current=${COMP_WORDS[COMP_CWORD]}
    local known=() positionals=() given=() name='' word index=1
    local -A options=()
    COMPREPLY=()

    until _tenon_table "${name% }"; do
        if ((index == COMP_CWORD)); then
            _tenon_offer < <(_tenon_next_words "$name")
            return
        fi
        word=${COMP_WORDS[index++]}
        [[ $word == --json ]] || name+="$word "
    done

    # Bash makes three words of "--set=a", and three more of "a=1".
    local awaited='' repeated=''
    for word in "${COMP_WORDS[@]:index:COMP_CWORD-index}"; do
        if [[ $word == = ]]; then
            awaited=${awaited:-files}
        elif [[ -n $awaited ]]; then
            awaited=
        elif [[ $word == -* ]]; then
            awaited=${options[$word]:-}
        else
            given+=("$word")
        fi
    done
    if [[ $current == = ]]; then
        current=
        awaited=${awaited:-files}
    fi
    if ((${#positionals[@]} > 0)) && [[ ${positionals[-1]} == *... ]]; then
        repeated=${positionals[-1]}
    fi

    local kind=${positionals[${#given[@]}]:-$repeated}
    if [[ -n $awaited ]]; then
        _tenon_values "$awaited"
    elif [[ $current == -* || -z $kind ]]; then
        _tenon_offer < <(printf '%s\n' "${!options[@]}" | sort)
    else
        _tenon_values "${kind%...}"
    fi
}

complete -F _tenon tenon
