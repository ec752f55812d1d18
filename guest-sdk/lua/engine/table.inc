// Takes the place of ltable.c, with an order of keys that is part of the dialect.
//
// A table is a list of the keys 1 to n, and a row of slots for all others, in the order in which
// they came. The list is `array`, and n is `alimit`; its last item is never nil. The row is `node`,
// up to `lastfree`. A slot whose value is cleared keeps its key, until a compaction drops it.

typedef struct {
    Table lua;
    // The first slot of each chain. They lie after the slots, in the same block.
    Node **buckets;
    unsigned mask;
    // How many items the list has room for.
    unsigned capacity;
    // How many slots have a value.
    unsigned filled;
    // The list's length when a key was last added. A traversal may have shortened it since.
    unsigned longest;
} OrderedTable;

#define ordered(t) ((OrderedTable *)(t))
#define chained(slot) ((Node *)(intptr_t)gnext(slot))
#define row_bytes(slots) ((size_t)(slots) * (sizeof(Node) + sizeof(Node *)))

// Rows shorter than this are never compacted.
enum { SHORTEST_COMPACTED = 8 };
// Beyond this, sizes in bytes would overflow.
enum { MOST_KEYS = 1 << 26 };

static const TValue absent = {ABSTKEYCONSTANT};
static const Node no_slots = {{{NULL}, LUA_VEMPTY, LUA_VNIL, 0, {NULL}}};
static Node *const no_buckets = NULL;

static inline unsigned hash_bits(uint64_t bits) {
    return (unsigned)((bits ^ bits >> 32) * 0x9e3779b97f4a7c15u >> 32);
}

static unsigned hash_key(const TValue *key) {
    switch (ttypetag(key)) {
        case LUA_VSHRSTR: return tsvalue(key)->hash;
        case LUA_VLNGSTR: return luaS_hashlongstr(tsvalue(key));
        case LUA_VFALSE: return 0;
        case LUA_VTRUE: return 1;
        // A float is hashed by its bits: whole ones, and so zeros, have become integers.
        case LUA_VNUMINT:
        case LUA_VNUMFLT: return hash_bits(val_(key).i);
        default: return hash_bits((uintptr_t)val_(key).p);
    }
}

static inline Node **bucket(Table *t, unsigned hash) {
    return &ordered(t)->buckets[hash & ordered(t)->mask];
}

static const TValue *find_integer(Table *t, lua_Integer key) {
    for (Node *slot = *bucket(t, hash_bits(key)); slot; slot = chained(slot)) {
        if (keyival(slot) == key && keyisinteger(slot)) return gval(slot);
    }
    return &absent;
}

static const TValue *find_any(Table *t, const TValue *key) {
    for (Node *slot = *bucket(t, hash_key(key)); slot; slot = chained(slot)) {
        TValue other = {keyval(slot), keytt(slot)};
        if (rawtt(key) == keytt(slot) && luaV_rawequalobj(key, &other)) return gval(slot);
    }
    return &absent;
}

const TValue *luaH_getint(Table *t, lua_Integer key) {
    return l_castS2U(key) - 1 < t->alimit ? &t->array[key - 1] : find_integer(t, key);
}

__attribute__((always_inline)) const TValue *luaH_getshortstr(Table *t, TString *key) {
    for (Node *slot = *bucket(t, key->hash); slot; slot = chained(slot)) {
        if (keystrval(slot) == key && keyisshrstr(slot)) return gval(slot);
    }
    return &absent;
}

__attribute__((always_inline)) const TValue *luaH_getstr(Table *t, TString *key) {
    if (key->tt == LUA_VSHRSTR) return luaH_getshortstr(t, key);
    TValue boxed = {{obj2gco(key)}, ctb(LUA_VLNGSTR)};
    return find_any(t, &boxed);
}

// Whether a key is an integer, or a float that equals one.
static inline bool is_whole(const TValue *key, lua_Integer *whole) {
    if (!ttisinteger(key)) return ttisfloat(key) && luaV_flttointeger(fltvalue(key), whole, F2Ieq);
    *whole = ivalue(key);
    return true;
}

const TValue *luaH_get(Table *t, const TValue *key) {
    lua_Integer whole;
    if (ttisshrstring(key)) return luaH_getshortstr(t, tsvalue(key));
    if (is_whole(key, &whole)) return luaH_getint(t, whole);
    return ttisnil(key) ? &absent : find_any(t, key);
}

static inline unsigned row_length(const Table *t) {
    return isdummy(t) ? 0 : cast_uint(t->lastfree - t->node);
}

static inline Node *append_slot(Table *t, const TValue *key) {
    Node *slot = t->lastfree++;
    Node **first = bucket(t, ttisshrstring(key) ? tsvalue(key)->hash : hash_key(key));
    keyval(slot) = val_(key);
    keytt(slot) = rawtt(key);
    gnext(slot) = (intptr_t)*first;
    *first = slot;
    return slot;
}

// Moves the row to a block of at least `room` slots, with or without its empty ones.
static void rebuild_row(lua_State *L, Table *t, unsigned room, bool keeps_empty) {
    if (room > MOST_KEYS) luaG_runerror(L, "table overflow");
    const Node *old = t->node;
    unsigned old_length = row_length(t);
    unsigned old_room = allocsizenode(t);
    int bits = luaO_ceillog2(room);
    room = twoto(bits);

    t->node = luaM_malloc_(L, row_bytes(room), 0);
    t->lastfree = t->node;
    t->lsizenode = cast_byte(bits);
    ordered(t)->buckets = (Node **)(t->node + room);
    ordered(t)->mask = room - 1;
    for (unsigned i = 0; i < room; i++) {
        setempty(gval(gnode(t, i)));
        setnilkey(gnode(t, i));
        ordered(t)->buckets[i] = NULL;
    }
    for (const Node *slot = old; slot < old + old_length; slot++) {
        if (!keeps_empty && isempty(gval(slot))) continue;
        TValue key = {keyval(slot), keytt(slot)};
        setobj(L, gval(append_slot(t, &key)), gval(slot));
    }
    if (old_room) luaM_freemem(L, (void *)old, row_bytes(old_room));
}

static Node *add_slot(lua_State *L, Table *t, const TValue *key) {
    unsigned length = row_length(t);
    if (length >= SHORTEST_COMPACTED && ordered(t)->filled < length / 2) {
        rebuild_row(L, t, 2 * ordered(t)->filled + 1, false);
    } else if (length == cast_uint(allocsizenode(t))) {
        rebuild_row(L, t, length + 1, true);
    }
    luaC_barrierback(L, obj2gco(t), key);
    return append_slot(t, key);
}

void luaH_resizearray(lua_State *L, Table *t, unsigned capacity) {
    if (capacity <= ordered(t)->capacity) return;
    if (capacity > MOST_KEYS) luaG_runerror(L, "table overflow");
    size_t old_bytes = ordered(t)->capacity * sizeof(TValue);
    t->array = luaM_saferealloc_(L, t->array, old_bytes, capacity * sizeof(TValue));
    ordered(t)->capacity = capacity;
}

static inline void append_item(lua_State *L, Table *t, const TValue *value) {
    if (t->alimit == ordered(t)->capacity) luaH_resizearray(L, t, t->alimit ? 2 * t->alimit : 4);
    setobj(L, &t->array[t->alimit++], value);
}

// Adds key n + 1 to the list, which then absorbs the keys that follow it from the row.
static void extend_list(lua_State *L, Table *t, const TValue *value) {
    append_item(L, t, value);
    while (ordered(t)->filled) {
        TValue *following = (TValue *)find_integer(t, t->alimit + 1);
        if (isempty(following)) break;
        append_item(L, t, following);
        setempty(following);
        ordered(t)->filled--;
    }
}

static inline bool is_in_list(const Table *t, const TValue *place) {
    return (uintptr_t)place - (uintptr_t)t->array < t->alimit * sizeof(TValue);
}

static void clear_value(Table *t, TValue *place) {
    setempty(place);
    if (!is_in_list(t, place)) {
        ordered(t)->filled--;
        return;
    }
    while (t->alimit && isempty(&t->array[t->alimit - 1])) t->alimit--;
}

// Sets a key that has a value, at `place`.
static inline void table_overwrite(lua_State *L, Table *t, TValue *place, const TValue *value) {
    if (l_unlikely(ttisnil(value))) {
        clear_value(t, place);
    } else {
        setobj(L, place, value);
        luaC_barrierback(L, obj2gco(t), value);
    }
}

void luaH_finishset(lua_State *L, Table *t, const TValue *key, const TValue *found, TValue *value) {
    TValue *place = (TValue *)found;
    if (!isempty(place)) {
        table_overwrite(L, t, place, value);
        return;
    }
    TValue integer;
    lua_Integer whole;
    if (is_whole(key, &whole)) {
        setivalue(&integer, whole);
        key = &integer;
    } else if (ttisnil(key)) {
        luaG_runerror(L, "table index is nil");
    } else if (ttisfloat(key) && luai_numisnan(fltvalue(key))) {
        luaG_runerror(L, "table index is NaN");
    }
    if (ttisnil(value)) return;

    if (ttisinteger(key) && ivalue(key) == (lua_Integer)t->alimit + 1) {
        extend_list(L, t, value);
    } else {
        if (isabstkey(place)) place = gval(add_slot(L, t, key));
        if (!is_in_list(t, place)) ordered(t)->filled++;
        setobj(L, place, value);
    }
    ordered(t)->longest = t->alimit;
}

void luaH_set(lua_State *L, Table *t, const TValue *key, TValue *value) {
    luaH_finishset(L, t, key, luaH_get(t, key), value);
}

void luaH_setint(lua_State *L, Table *t, lua_Integer key, TValue *value) {
    TValue boxed;
    setivalue(&boxed, key);
    luaH_finishset(L, t, &boxed, luaH_getint(t, key), value);
}

// Sets the `count` keys after `before` to the values on the stack from `values`.
static void table_set_items(lua_State *L, Table *t, unsigned before, StkId values, int count) {
    for (int i = 0; i < count; i++) {
        TValue *value = s2v(values + i);
        if (t->alimit == before + i && !ttisnil(value)) {
            extend_list(L, t, value);
            ordered(t)->longest = t->alimit;
        } else {
            luaH_setint(L, t, (lua_Integer)before + i + 1, value);
        }
        luaC_barrierback(L, obj2gco(t), value);
    }
}

Table *luaH_new(lua_State *L) {
    Table *t = gco2t(luaC_newobj(L, LUA_VTABLE, sizeof(OrderedTable)));
    t->flags = cast_byte(maskflags);
    t->lsizenode = 0;
    t->alimit = 0;
    t->array = NULL;
    t->node = (Node *)&no_slots;
    t->lastfree = NULL;
    t->metatable = NULL;
    ordered(t)->buckets = (Node **)&no_buckets;
    ordered(t)->mask = 0;
    ordered(t)->capacity = 0;
    ordered(t)->filled = 0;
    ordered(t)->longest = 0;
    return t;
}

// Lua calls this only to make room in a new table.
void luaH_resize(lua_State *L, Table *t, unsigned items, unsigned slots) {
    luaH_resizearray(L, t, items);
    if (slots) rebuild_row(L, t, slots, true);
}

void luaH_free(lua_State *L, Table *t) {
    if (!isdummy(t)) luaM_freemem(L, t->node, row_bytes(sizenode(t)));
    luaM_freearray(L, t->array, ordered(t)->capacity);
    luaM_freemem(L, t, sizeof(OrderedTable));
}

// Where a traversal goes on after `key`, counting through the list and then the row.
static unsigned position_after(lua_State *L, Table *t, const TValue *key) {
    lua_Integer whole;
    if (ttisnil(key)) return 0;
    if (is_whole(key, &whole) && l_castS2U(whole) - 1 < t->alimit) return cast_uint(whole);
    // The list has ended before this key since it was visited.
    if (is_whole(key, &whole) && l_castS2U(whole) - 1 < ordered(t)->longest) return t->alimit;
    const TValue *place = luaH_get(t, key);
    if (isabstkey(place)) luaG_runerror(L, "invalid key to 'next'");
    return t->alimit + cast_uint(nodefromval(place) - t->node) + 1;
}

int luaH_next(lua_State *L, Table *t, StkId key) {
    unsigned at = position_after(L, t, s2v(key));
    for (; at < t->alimit; at++) {
        if (isempty(&t->array[at])) continue;
        setivalue(s2v(key), at + 1);
        setobj2s(L, key + 1, &t->array[at]);
        return 1;
    }
    for (Node *slot = gnode(t, at - t->alimit); slot < t->lastfree; slot++) {
        if (isempty(gval(slot))) continue;
        getnodekey(L, s2v(key), slot);
        setobj2s(L, key + 1, gval(slot));
        return 1;
    }
    return 0;
}

lua_Unsigned luaH_getn(Table *t) { return t->alimit; }

unsigned luaH_realasize(const Table *t) { return t->alimit; }
