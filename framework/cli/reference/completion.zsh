#compdef tenon
# Completion of tenon for zsh. The build fills in the table of commands.

# Sets `known`, and the `specifications` of the command named. Fails if there is none.
_tenon_table() {
    # @TABLE@
    return 0
}

_tenon_values() {
    local -a found
    case $1 in
    one)
        compadd -- ${@:3}
        ;;
    routes)
        found=(${(f)"$($program routes --json 2>/dev/null |
            grep -o '"route":"[^"]*' | cut -d '"' -f 4)"})
        compadd -a found
        ;;
    nodes)
        found=(${${(Q)line[1]}/#\~/$HOME}/nodes/*(N/:t))
        compadd -- ${(u)found%%@*}
        ;;
    runs)
        _files -/
        ;;
    files)
        _files
        ;;
    esac
}

# Offers the next word of each command that starts with the words typed so far.
_tenon_next_words() {
    local entry
    local -aU next
    for entry in ${${(M)known:#${1}*}#$1}; do
        if [[ ${entry%%:*} == *' '* ]]; then
            next+=(${entry%% *})
        else
            next+=($entry)
        fi
    done
    _describe command next
}

_tenon() {
    local program=${${(Q)words[1]}/#\~/$HOME} name=
    local -a known specifications

    until _tenon_table "${name% }"; do
        if ((CURRENT == 2)); then
            _tenon_next_words "$name"
            return
        fi
        [[ $words[2] == --json ]] || name+="$words[2] "
        shift words
        ((CURRENT--))
    done
    _arguments -S : $specifications
}

_tenon "$@"
