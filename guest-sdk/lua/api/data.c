// The table `vitrine.data`.
#include "api.h"

static int names(lua_State *L) {
    Texts found;
    cartridge_data_names(&found);
    take_texts(L, &found);
    return 1;
}

static int read_file(lua_State *L) {
    Text name = check_text(L, 1);
    cartridge_list_u8_t bytes;
    if (cartridge_data_read(&name, &bytes)) {
        take_text(L, &(Text){bytes.ptr, bytes.len});
    } else {
        lua_pushnil(L);
    }
    return 1;
}

const Function DATA_FUNCTIONS[] = {{"names", names, 0}, {"read", read_file, HOST_CHECKS}, {0}};
