# shellcheck shell=bash
# Completes cudacc's own commands and options, and otherwise falls back on file names.
_cudacc() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    if [[ $word == -* ]]; then
        case ${COMP_WORDS[1]} in
            doctor) choices='--json' ;;
            fix) choices='--output' ;;
            run) choices='--for' ;;
            wrap) choices='--all-commands' ;;
            *) choices=$(echo --dry-run --cudacc-{mode,nvcc,host-compiler,disable,enable,trusted-libraries,report}=) ;;
        esac
    elif ((COMP_CWORD == 1)); then
        choices='wrap doctor fix run help version'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _cudacc cudacc cudacc-c++ cudacc-cc
