#pragma once

/* Binds the calls of old_NAME to that version of NAME. */
#define USE_VERSION(name, version) __asm__(".symver old_" #name ", " #name "@" version)
