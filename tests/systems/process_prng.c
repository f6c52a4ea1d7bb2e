/* The one function of Windows' bcryptprimitives.dll that Rust needs, for a Wine that lacks that DLL. */
#include <stddef.h>

/* Its documented name is `RtlGenRandom`. */
unsigned char SystemFunction036(void *buffer, unsigned long length);

int ProcessPrng(void *buffer, size_t length) { return SystemFunction036(buffer, (unsigned long)length); }
