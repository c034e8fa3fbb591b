/* The part of new_symbols.c that only a program can link.
 *
 * Since glibc 2.34, libc runs a program's constructors, and the start-up code no longer passes it a function
 * for that. An older libc would leave them out. Either calls such a function if it gets one. */

typedef int Main(int argc, char** argv, char** environment);
typedef void Constructor(int argc, char** argv, char** environment);
typedef void Destructor(void);

/* The linker defines these. */
extern Constructor* __init_array_start[];
extern Constructor* __init_array_end[];

int old_start_main(Main* main_function, int argc, char** argv, Constructor* construct, Destructor* destruct,
                   Destructor* destruct_loader, void* stack_end);
__asm__(".symver old_start_main, __libc_start_main@GLIBC_2.2.5");

static void run_constructors(int argc, char** argv, char** environment) {
    for (Constructor** constructor = __init_array_start; constructor < __init_array_end; constructor++)
        (*constructor)(argc, argv, environment);
}

int __wrap___libc_start_main(Main* main_function, int argc, char** argv, Constructor* construct,
                             Destructor* destruct, Destructor* destruct_loader, void* stack_end) {
    if (!construct)
        construct = run_constructors;
    return old_start_main(main_function, argc, argv, construct, destruct, destruct_loader, stack_end);
}
