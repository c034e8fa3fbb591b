#compdef cudacc cudacc-c++ cudacc-cc

case $words[2] in
    doctor) _arguments '--json[print JSON]' '*:file:_files' ;;
    fix) _arguments {-o,--output}'[write the result here]:file:_files' '*:file:_files' ;;
    run) _arguments '*--for[preload what this file lacks]:file:_files' '1:' '*::command:_normal' ;;
    wrap) _arguments '--all-commands[list every fixed command]' '1:' '*::command:_normal' ;;
    *)
        ((CURRENT == 2)) && compadd wrap doctor fix run help version
        _arguments \
            '--dry-run[print the fixed command]' \
            '--cudacc-mode=-[how far to go]:mode:(repair strict explain off)' \
            '--cudacc-nvcc=-[the nvcc to run]:file:_files' \
            '--cudacc-host-compiler=-[the host compiler]:program:_command_names' \
            '--cudacc-disable=-[repairs to switch off]:names:' \
            '--cudacc-enable=-[repairs to switch on]:names:' \
            '--cudacc-trusted-libraries=-[more libraries to add unasked]:names:' \
            '--cudacc-report=-[append JSON lines to a file]:file:_files' \
            '*:file:_files'
        ;;
esac
