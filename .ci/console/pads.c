// Makes input devices through uinput. It reads a command a line, and answers each with a line:
//
//     plug DEVICE             answers with its node, such as /dev/input/event3
//     unplug DEVICE
//     send DEVICE CODE VALUE  such as: send handheld BTN_SOUTH 1
#include <err.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct control {
    const char *name;
    int type, code, least, most, rest;
};

#define BUTTON(code) {#code, EV_KEY, code, 0, 1, 0}
#define HAT(code) {#code, EV_ABS, code, -1, 1, 0}
#define AXIS(code, rest) {#code, EV_ABS, code, 0, 255, rest}

static struct device {
    const char *name;
    struct input_id id;
    struct control controls[20];
    int file;
} devices[] = {
    {.name = "handheld",
     .id = {BUS_HOST, 1, 1, 0x100},
     .controls = {BUTTON(BTN_DPAD_UP), BUTTON(BTN_DPAD_DOWN), BUTTON(BTN_DPAD_LEFT),
                  BUTTON(BTN_DPAD_RIGHT), BUTTON(BTN_SOUTH), BUTTON(BTN_EAST), BUTTON(BTN_SELECT),
                  BUTTON(BTN_START), BUTTON(BTN_MODE), BUTTON(KEY_BACK)}},
    // SDL's database does not know this one, so the kernel's codes give its layout.
    {.name = "generic",
     .id = {BUS_USB, 0x1209, 1, 0x100},
     .controls = {BUTTON(BTN_SOUTH), BUTTON(BTN_EAST), HAT(ABS_HAT0X), HAT(ABS_HAT0Y)}},
    // The database counts buttons and axes, so the next two need those that are never sent.
    {.name = "xbox",
     .id = {BUS_USB, 0x045e, 0x028e, 0x114},
     .controls = {BUTTON(BTN_SOUTH), BUTTON(BTN_EAST), BUTTON(BTN_NORTH), BUTTON(BTN_WEST),
                  BUTTON(BTN_TL), BUTTON(BTN_TR), BUTTON(BTN_SELECT), BUTTON(BTN_START),
                  BUTTON(BTN_MODE), BUTTON(BTN_THUMBL), BUTTON(BTN_THUMBR), AXIS(ABS_X, 127),
                  AXIS(ABS_Y, 127), AXIS(ABS_Z, 0), AXIS(ABS_RX, 127), AXIS(ABS_RY, 127),
                  AXIS(ABS_RZ, 0), HAT(ABS_HAT0X), HAT(ABS_HAT0Y)}},
    // An 8BitDo Zero 2, whose D-pad is ABS_X and ABS_Y.
    {.name = "retro",
     .id = {BUS_USB, 0x2dc8, 0x9018, 0x111},
     .controls = {BUTTON(BTN_SOUTH), BUTTON(BTN_EAST), BUTTON(BTN_C), BUTTON(BTN_NORTH),
                  BUTTON(BTN_WEST), BUTTON(BTN_Z), BUTTON(BTN_TL), BUTTON(BTN_TR), BUTTON(BTN_TL2),
                  BUTTON(BTN_TR2), BUTTON(BTN_SELECT), BUTTON(BTN_START), AXIS(ABS_X, 127),
                  AXIS(ABS_Y, 127)}},
    // A keyboard that also claims to be a joystick, with a stick that rests in a corner.
    {.name = "poser",
     .id = {BUS_USB, 0x1209, 2, 0x100},
     .controls = {BUTTON(KEY_W), BUTTON(KEY_A), BUTTON(KEY_S), BUTTON(KEY_D), BUTTON(BTN_SOUTH),
                  BUTTON(BTN_EAST), AXIS(ABS_X, 0), AXIS(ABS_Y, 0)}},
};

#define MUST(call) ((call) < 0 ? err(1, "%s", #call) : (void)0)

static void print_node(const struct device *device) {
    char name[32], pattern[96];
    glob_t found;
    MUST(ioctl(device->file, UI_GET_SYSNAME(sizeof name), name));
    snprintf(pattern, sizeof pattern, "/sys/class/input/%s/event*", name);
    if (glob(pattern, 0, NULL, &found) != 0)
        errx(1, "%s has no node; is evdev loaded?", device->name);
    printf("/dev/input%s", strrchr(found.gl_pathv[0], '/'));
    globfree(&found);
}

static void plug(struct device *device) {
    MUST(device->file = open("/dev/uinput", O_WRONLY));
    for (const struct control *control = device->controls; control->name; control++) {
        MUST(ioctl(device->file, UI_SET_EVBIT, control->type));
        if (control->type == EV_KEY) {
            MUST(ioctl(device->file, UI_SET_KEYBIT, control->code));
        } else {
            struct uinput_abs_setup axis = {
                control->code,
                {.value = control->rest, .minimum = control->least, .maximum = control->most}};
            MUST(ioctl(device->file, UI_ABS_SETUP, &axis));
        }
    }
    struct uinput_setup setup = {.id = device->id};
    strcpy(setup.name, device->name);
    MUST(ioctl(device->file, UI_DEV_SETUP, &setup));
    MUST(ioctl(device->file, UI_DEV_CREATE));
    print_node(device);
}

static void send_event(const struct device *device, const char *code, int value) {
    for (const struct control *control = device->controls; control->name; control++) {
        if (strcmp(control->name, code) == 0) {
            struct input_event events[] = {
                {.type = control->type, .code = control->code, .value = value},
                {.type = EV_SYN, .code = SYN_REPORT}};
            MUST(write(device->file, events, sizeof events));
            return;
        }
    }
    errx(1, "%s has no %s", device->name, code);
}

static struct device *find(const char *name) {
    for (size_t index = 0; index < sizeof devices / sizeof *devices; index++)
        if (strcmp(devices[index].name, name) == 0)
            return &devices[index];
    errx(1, "there is no device %s", name);
}

int main(void) {
    char line[128], command[32], name[32], code[32];
    int value;
    setlinebuf(stdout);
    while (fgets(line, sizeof line, stdin)) {
        int words = sscanf(line, "%31s %31s %31s %d", command, name, code, &value);
        if (words == 2 && strcmp(command, "plug") == 0)
            plug(find(name));
        else if (words == 2 && strcmp(command, "unplug") == 0)
            MUST(close(find(name)->file));
        else if (words == 4 && strcmp(command, "send") == 0)
            send_event(find(name), code, value);
        else
            errx(1, "not a command: %s", line);
        putchar('\n');
    }
}
