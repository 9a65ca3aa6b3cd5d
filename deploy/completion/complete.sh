#!/bin/bash
# Prints what the last word of a Slipwake command line could become, one to a line, for any shell.
# The line ":files" or ":folders" leaves it to the shell. The words come from the program's own
# --help and from the running server, so there is no list here to keep up.
# Usage: complete PROGRAM [WORD]... LAST_WORD
set -u
program=${1/#\~\//$HOME/}
name=${program##*/}
typed=${!#}
words=("${@:2:$#-2}")
lead=""

offer() {
    local word
    while IFS= read -r word; do
        [[ -z $word || $lead$word != "$typed"* ]] || printf '%s\n' "$lead$word"
    done
}

# The terms of --help, as "--data DIR" or "key export FILE".
read_terms() {
    terms=$("$program" "$@" --help 2>/dev/null |
        sed -nE 's/^  (--[^ ]+( [^ ]+)?).*/\1/p; s/^  ([a-z][^ ]*( [^ ]+)*)  .*/\1/p')
}

value_of_flag() {
    awk -v flag="$1" '$1 == flag { print $2 }' <<<"$terms"
}

offer_value() {
    case $1 in
    DIR) echo :folders ;;
    FILE* | PATH | REPLAY | BACKUP) echo :files ;;
    KEY=VALUE) "$program" sample-config | sed -nE 's|^  // "([a-z0-9_]+)": .*|\1=|p' | offer ;;
    *'|'*) tr '|' '\n' <<<"$1" | offer ;;
    M) printf '%s\n' hover raft carpet tube | offer ;;
    esac
}

# Parts the words into `arguments` and `data`. `pending` names the value that the last flag lacks.
read_words() {
    local word flag=""
    arguments=()
    data=()
    pending=""
    for word in "${words[@]}"; do
        if [[ -n $pending ]]; then
            [[ $flag != --data ]] || data=(--data "${word/#\~\//$HOME/}")
            pending=""
        elif [[ $word == --* ]]; then
            [[ $word != --data=* ]] || data=("$word")
            flag=$word
            pending=$(value_of_flag "$word")
        else
            arguments+=("$word")
        fi
    done
}

offer_console_words() {
    [[ ${#arguments[@]} -gt 0 ]] || offer <<<top
    "$program" "${data[@]}" -- complete "${arguments[@]}" "$typed" 2>/dev/null
}

offer_next_word() {
    local term next
    while read -ra term; do
        next=${term[${#arguments[@]}]-}
        [[ ${term[*]:0:${#arguments[@]}} == "${arguments[*]}" ]] || continue
        case $next in
        [[:lower:]]*) offer <<<"$next" ;;
        *) offer_value "$next" ;;
        esac
    done <<<"$commands" | uniq
}

read_terms
commands=$(grep -v '^--' <<<"$terms")
if [[ $name == slipwake-server && ${words[0]--} != -* ]]; then
    read_terms "${words[0]}"
fi
read_words

if [[ -n $pending ]]; then
    offer_value "$pending"
elif [[ $typed == --*=* ]]; then
    lead="${typed%%=*}="
    offer_value "$(value_of_flag "${typed%%=*}")"
elif [[ $typed == -* ]]; then
    grep -o '^--[^ ]*' <<<"$terms" | offer
elif [[ $name == slipwake-ctl ]]; then
    offer_console_words
else
    offer_next_word
fi
exit 0
