// Every option of nvcc, gcc and ld that cudacc knows. options.cpp looks a word up here.
#include "command/options.h"

namespace cudacc {
namespace {

using enum Shape;
using enum Owner;
using O = Option;

constexpr OptionRow k_shared_rows[] = {
    {O::compile_only, flag, both, "-c --compile"},
    {O::define, either, both, "-D"},
    {O::include_folder, either, both, "-I"},
    {O::keep_files, flag, both, "-save-temps --save-temps"},
    {O::language, separate, both, "-x"},
    {O::library, either, both, "-l"},
    {O::library_folder, either, both, "-L"},
    {O::linker_word, separate, both, "-Xlinker"},
    {O::output, separate, both, "-o"},
    {O::preprocess, flag, both, "-E --preprocess -M -MM"},
    {O::query, flag, both, "--version --help"},
    {O::relocatable, flag, both, "-r"},
    {O::shared, flag, both, "-shared --shared"},
    {O::side_output, separate, both, "-MF"},
    {O::side_output, flag, both, "-MD -MMD -MP"},
    {O::dependency_target, separate, both, "-MT"},
    {O::standard, prefix, both, "-std= --std="},
    {O::other, either, both, "-U"},
    {O::other, separate, both, "-include -isystem -e -ftemplate-backtrace-limit"},
    {O::other, flag, both,
     "-v --verbose -g -w -pg -m64 -O0 -O1 -O2 -O3 -O4 -O5 -O6 -O9 -Wreorder -Wno-deprecated-declarations"},
};

constexpr OptionRow k_gcc_rows[] = {
    {O::compile_only, flag, gcc,
     "-S --assemble -fsyntax-only --analyze --precompile -emit-ast -fmodule-header"},
    {O::dependency_target, either, gcc, "-MQ -MT"},
    {O::end_of_options, flag, gcc, "--"},
    {O::keep_files, prefix, gcc, "-save-temps="},
    {O::language, either, gcc, "-x"},
    {O::link_only, either, gcc, "-T -u -z"},
    {O::link_only, prefix, gcc, "-static -shared- -rtlib="},
    {O::link_only, flag, gcc,
     "-rdynamic -export-dynamic -pie -no-pie -s -nostdlib -nodefaultlibs -nostartfiles"},
    {O::linker_choice, prefix, gcc, "-fuse-ld= --ld-path="},
    {O::linker_list, prefix, gcc, "-Wl,"},
    {O::module_folder, either, gcc, "-J"},
    {O::output, either, gcc, "-o"},
    {O::output, separate, gcc, "--output"},
    {O::preprocessor_list, prefix, gcc, "-Wp,"},
    {O::preprocessor_word, separate, gcc, "-Xpreprocessor"},
    {O::program_prefix, either, gcc, "-B"},
    {O::query, flag, gcc, "-### -cc1 -cc1as -qversion --target-help -show -compile-info -link-info"},
    {O::query, prefix, gcc,
     "-print- --print- -dumpversion -dumpfullversion -dumpmachine -dumpspecs --help= --showme -showme"},
    {O::records_switches, flag, gcc,
     "-frecord-command-line -grecord-command-line -frecord-gcc-switches -grecord-gcc-switches"},
    {O::side_output, either, gcc, "-MF -MJ"},
    {O::side_output, prefix, gcc,
     "-time= -Wa,-a -fdump- -ftime-trace -fopt-info -fprofile-note= "
     "-foptimization-record-file= -fstack-usage -fcallgraph-info -fsave-optimization-record"},
    {O::side_output, separate, gcc,
     "-aux-info -dumpdir -dumpbase -dumpbase-ext --serialize-diagnostics -serialize-diagnostics "
     "-dependency-dot "
     "-dependency-file"},
    {O::sysroot, separate, gcc, "--sysroot"},
    {O::target, separate, gcc, "--target -target"},
    {O::other, either, gcc, "-isystem -iquote -idirafter -imacros -iprefix -isysroot -F -G"},
    {O::other, separate, gcc, "--param -Xassembler -Xclang -mllvm -specs -wrapper"},
    {O::other, separate, gcc,
     "--analyzer-output --config -Tbss -Tdata -Ttext -Xanalyzer -Xarch_device -Xarch_host -Xcuda-fatbinary "
     "-Xcuda-ptxas -Xopenmp-target -arcmt-migrate-report-output -b -cxx-isystem -dsym-dir "
     "-fmodules-user-build-path -iframework -iframeworkwithsysroot -include-pch -isystem-after -ivfsoverlay "
     "-iwithprefix -iwithprefixbefore -iwithsysroot -meabi -module-dependency-dir -mthread-model "
     "-working-directory"},
    {O::other, prefix, gcc, "-W -f -m -g -O -nostd -pedantic -fmax-errors= -stdlib= --gcc-toolchain="},
    {O::other, flag, gcc,
     "-pthread -pthreads -pipe -p -ansi --coverage -coverage -dM -dD -P -C -H -MG -undef -cpp"},
};

constexpr OptionRow k_nvcc_rows[] = {
    {O::architecture, separate, nvcc, "-arch --gpu-architecture"},
    {O::code, separate, nvcc, "-code --gpu-code"},
    {O::compile_only, flag, nvcc,
     "-dc --device-c -dw --device-w -cuda --cuda -cubin --cubin -fatbin --fatbin -ptx --ptx -optix-ir "
     "--optix-ir -ltoir --ltoir -lib --lib -tilebc --tilebc -tilecubin --tilecubin -tilefatbin --tilefatbin"},
    {O::cudart, separate, nvcc, "-cudart --cudart"},
    {O::define, separate, nvcc, "--define-macro"},
    {O::dependency_target, separate, nvcc, "--dependency-target-name"},
    {O::device_link, flag, nvcc, "-dlink --device-link"},
    {O::forward_unknown, flag, nvcc,
     "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
     "-forward-unknown-to-host-linker --forward-unknown-to-host-linker -forward-unknown-opts "
     "--forward-unknown-opts"},
    {O::gencode, separate, nvcc, "-gencode --generate-code"},
    {O::host_compiler, separate, nvcc, "-ccbin --compiler-bindir"},
    {O::host_options, separate, nvcc, "-Xcompiler --compiler-options"},
    {O::include_folder, separate, nvcc, "--include-path"},
    {O::keep_files, flag, nvcc, "-keep --keep"},
    {O::keep_files, separate, nvcc, "-keep-dir --keep-dir"},
    {O::language, separate, nvcc, "--x"},
    {O::library, separate, nvcc, "--library"},
    {O::library_folder, separate, nvcc, "--library-path"},
    {O::link_only, flag, nvcc, "-link --link"},
    {O::linker_word, separate, nvcc, "--linker-options"},
    {O::output, separate, nvcc, "--output-file"},
    {O::output_folder, separate, nvcc, "-odir --output-directory"},
    {O::preprocess, flag, nvcc, "--generate-dependencies --generate-nonsystem-dependencies"},
    {O::query, flag, nvcc,
     "-V -h -dryrun --dryrun -code-ls --list-gpu-code -arch-ls --list-gpu-arch -clean --clean-targets"},
    {O::relocatable, flag, nvcc, "--relocatable-link"},
    {O::relocatable_device_code, separate, nvcc, "-rdc --relocatable-device-code"},
    {O::response_file, separate, nvcc, "-optf --options-file"},
    {O::run, flag, nvcc, "-run --run"},
    {O::run, separate, nvcc, "-run-args --run-args"},
    {O::side_output, flag, nvcc,
     "--generate-dependencies-with-compile --generate-nonsystem-dependencies-with-compile "
     "--generate-dependency-targets"},
    {O::side_output, separate, nvcc,
     "--dependency-output -time --time -fdevice-time-trace --fdevice-time-trace"},
    {O::standard, separate, nvcc, "-std --std"},
    {O::other, separate, nvcc,
     "--pre-include --undefine-macro --system-include -arbin --archiver-binary -cudadevrt --cudadevrt "
     "-ldir --libdevice-directory -target-dir --target-directory -opt-info --optimization-info --optimize "
     "-Ofc --Ofast-compile -dopt --dopt --ftemplate-backtrace-limit -ftemplate-depth --ftemplate-depth -m "
     "--machine -Xarchive --archive-options -Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe "
     "-Xfatbin -Xcicc -Xopencc --opencc-options -static-global-template-stub "
     "--static-global-template-stub -device-entity-has-hidden-visibility "
     "--device-entity-has-hidden-visibility -t --threads -split-compile --split-compile "
     "-split-compile-extended --split-compile-extended -idp -ddp -dp "
     "--input-drive-prefix --dependency-drive-prefix --drive-prefix "
     "--entries -maxrregcount --maxrregcount -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -fmad "
     "--fmad -default-stream --default-stream -Werror --Werror -diag-error --diag-error -diag-suppress "
     "--diag-suppress -diag-warn --diag-warn -hls --host-linker-script -brief-diag --brief-diagnostics "
     "-jtd --jump-table-density -device-stack-protector --device-stack-protector -compress-mode "
     "--compress-mode -frandom-seed --frandom-seed -sanitize --sanitize -qpp-config --qpp-config"},
    // New in CUDA 13.1 to 13.5.
    {O::other, separate, nvcc,
     "-tile-preview --tile-preview -Xtileiras --tileiras-options -apply-controls --apply-controls -Xnvprune "
     "--nvprune-options -fmax-errors --fmax-errors -fdevice-time-trace-granularity "
     "--fdevice-time-trace-granularity -fdevice-sanitize --fdevice-sanitize -stdlib --stdlib"},
    {O::other, flag, nvcc,
     "-G --device-debug --debug --profile -lineinfo --generate-line-info -dlto "
     "--dlink-time-opt -lto --lto -gen-opt-lto -noeh --no-exceptions -expt-relaxed-constexpr "
     "--expt-relaxed-constexpr -extended-lambda --extended-lambda -expt-extended-lambda "
     "--expt-extended-lambda -use_fast_math --use_fast_math -allow-unsupported-compiler "
     "--allow-unsupported-compiler -nodlink --no-device-link -res-usage --resource-usage -src-in-ptx "
     "--source-in-ptx -restrict --restrict -ewp -no-compress -objtemp -use-local-env -force-cl-env-setup "
     "-noprof -fdevice-syntax-only -extra-device-vectorization --extra-device-vectorization "
     "--disable-warnings -Wdefault-stream-launch -Wmissing-launch-bounds -Wext-lambda-captures-this "
     "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -G0"},
};

constexpr OptionRow k_ld_rows[] = {
    {O::allow_undefined, flag, both, "-warn-unresolved-symbols -noinhibit-exec"},
    {O::allow_undefined, separate, both, "-unresolved-symbols"},
    {O::allow_undefined_in_libraries, flag, both, "-allow-shlib-undefined"},
    {O::as_needed, flag, both, "-as-needed"},
    {O::define_symbol, separate, both, "-defsym"},
    {O::dependency_file, separate, both, "-dependency-file"},
    {O::drops_dead_code, flag, both, "-gc-sections"},
    {O::dynamic_libraries, flag, both, "-Bdynamic -dy -call_shared"},
    {O::end_group, flag, both, "-end-group -)"},
    {O::library, either, both, "-l"},
    {O::library, separate, both, "-library"},
    {O::library_folder, either, both, "-L"},
    {O::library_folder, separate, both, "-library-path"},
    {O::no_as_needed, flag, both, "-no-as-needed"},
    {O::no_undefined, flag, both, "-no-undefined"},
    {O::no_whole_archive, flag, both, "-no-whole-archive"},
    {O::output, separate, both, "-o -output"},
    {O::pop_state, flag, both, "-pop-state"},
    {O::push_state, flag, both, "-push-state"},
    {O::query, flag, both, "-version -help"},
    {O::relocatable, flag, both, "-r -i -Ur -relocatable"},
    {O::rpath, separate, both, "-rpath"},
    {O::rpath, either, both, "-R"},
    {O::rpath_link, separate, both, "-rpath-link"},
    {O::shared, flag, both, "-shared -Bshareable"},
    {O::side_output, separate, both,
     "-Map -out-implib -reproduce -why-extract -opt-remarks-filename -output-def -print-symbol-counts"},
    {O::start_group, flag, both, "-start-group -("},
    {O::static_libraries, flag, both, "-Bstatic -static -dn -non_shared"},
    {O::sysroot, separate, both, "-sysroot"},
    {O::undefined, either, both, "-u -e"},
    {O::undefined, separate, both, "-undefined -require-defined -entry"},
    {O::whole_archive, flag, both, "-whole-archive"},
    {O::wrap, separate, both, "-wrap"},
    {O::z_keyword, either, both, "-z"},
    {O::other, separate, both,
     "-T -script -m -h -soname -b -format -f -auxiliary -F -filter -y -trace-symbol -O "
     "-dynamic-linker -plugin -plugin-opt -version-script -dynamic-list -exclude-libs "
     "-export-dynamic-symbol -hash-style -init -fini -retain-symbols-file -just-symbols -audit -oformat "
     "-mllvm -Ttext -Tdata -Tbss -symbol-ordering-file -lto-partitions -export-dynamic-symbol-list "
     "-remap-inputs -remap-inputs-file"},
    {O::other, separate, both,
     "-A -architecture -C -directory -I -P -Y -a -assert -c -mri-script -chroot -default-script -base_file "
     "-Tldata-segment -Trodata-segment -Ttext-segment -section-start -section-alignment -file-alignment "
     "-section-ordering-file -image-base -heap -stack -gpsize -rosegment-gap -stub-group-size -task-link "
     "-build-id-chunk-size-for-treehash -build-id-min-file-size-for-treehash -error-handling-script "
     "-hash-bucket-empty-fraction -icf-iterations -ignore-unresolved-symbol -incremental-base "
     "-incremental-patch -keep-unique -major-image-version -major-os-version -major-subsystem-version "
     "-minor-image-version -minor-os-version -minor-subsystem-version -opt-remarks-format "
     "-opt-remarks-passes -optimize -spare-dynamic-tags -split-stack-adjust-size -thread-count "
     "-thread-count-final -thread-count-initial -thread-count-middle -version-exports-section"},
    // With one dash, these would be taken for -e, -l or -u with a value.
    {O::other, prefix, both,
     "-export-dynamic -eh-frame-hdr -emit- -enable- -end-lib -error- -execute-only -lto- -unique "
     "-undefined-version -use-"},
};

} // namespace

std::vector<std::span<const OptionRow>> option_tables(Dialect dialect) {
    if (dialect == Dialect::ld)
        return {k_ld_rows};
    if (dialect == Dialect::gcc)
        return {k_shared_rows, k_gcc_rows};
    return {k_shared_rows, k_nvcc_rows, k_gcc_rows};
}

} // namespace cudacc
