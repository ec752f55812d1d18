// Bytes and words on their way to the host.
#include "api.h"

static inline uint8_t *grow(Buffer *buffer, size_t count) {
    if (count > buffer->capacity - buffer->length) {
        size_t capacity = 2 * buffer->length + count + 256;
        buffer->bytes = engine_allocate(NULL, buffer->bytes, buffer->capacity, capacity);
        buffer->capacity = capacity;
    }
    buffer->length += count;
    return buffer->bytes + buffer->length - count;
}

void add_bytes(Buffer *buffer, const void *bytes, size_t count) {
    memcpy(grow(buffer, count), bytes, count);
}

void add_string(Buffer *buffer, const char *string) { add_bytes(buffer, string, strlen(string)); }

void add_word(Buffer *buffer, uint32_t word) { memcpy(grow(buffer, 4), &word, 4); }

void add_float(Buffer *buffer, float number) { memcpy(grow(buffer, 4), &number, 4); }

void add_floats(Buffer *buffer, const void *floats, size_t count) {
    add_bytes(buffer, floats, count * sizeof(float));
}

void add_span(Buffer *words, Buffer *strings, Text text) {
    add_word(words, strings->length);
    add_word(words, text.len);
    add_bytes(strings, text.ptr, text.len);
}

Text text_of(const Buffer *buffer) { return (Text){buffer->bytes, buffer->length}; }

cartridge_list_u32_t words_of(const Buffer *buffer) {
    return (cartridge_list_u32_t){(uint32_t *)buffer->bytes, buffer->length / 4};
}

Buffer *scratch(void) {
    static Buffer buffer;
    buffer.length = 0;
    return &buffer;
}
