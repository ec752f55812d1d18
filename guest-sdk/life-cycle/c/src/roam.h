// What game.c and roam.c share.
#ifndef ROAM_H
#define ROAM_H

#include "vitrine.h"

#define NOTE(text, ...) event("note", "{\"text\": \"" text "\"}", ##__VA_ARGS__)

void roam(Entity me);
void chase(Entity me);

#endif
