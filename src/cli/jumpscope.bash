# bash completion for jumpscope
# shellcheck shell=bash

# Commands and options come from the program's own help, so that they cannot fall behind.
_jumpscope() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 words
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $current == = ]]; then
        current=
    fi

    if ((COMP_CWORD == 1)); then
        words="$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')"
        words+=" --help --version"
    elif [[ $previous == --frames ]]; then
        words="key jumps all none"
    elif [[ $previous == --unit ]]; then
        words="tiles px heights metres"
    elif [[ $previous == --y-axis ]]; then
        words="up down"
    elif [[ $previous == --animation ]]; then
        words="gif mp4"
    elif [[ $previous == --debug ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$current")
        return
    elif [[ $previous == --engine ]]; then
        words="c love godot4 godot3 unity gamemaker phaser pygame"
    elif [[ $current == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    else
        return # bash offers file names
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _jumpscope jumpscope
