// Prints whether the first virtual console is in "text" or "graphics" mode.
#include <err.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <stdio.h>
#include <sys/ioctl.h>

int main(void) {
    int mode;
    if (ioctl(open("/dev/tty1", O_RDONLY | O_NOCTTY), KDGETMODE, &mode) < 0)
        err(1, "/dev/tty1");
    puts(mode == KD_TEXT ? "text" : "graphics");
}
