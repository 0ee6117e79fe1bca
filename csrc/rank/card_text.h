/* A quick reader for the commonest ways to write cards, such as "As Kd", "As,10h" and "AsKd". Any
 * other text is left to the full reader in Python, which also writes the error messages. */
#ifndef PR_RANK_CARD_TEXT_H
#define PR_RANK_CARD_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* Reads at most `room` cards and returns their number, or -1 if the text is anything else. */
int pr_read_cards(const char *text, size_t length, uint8_t *cards, int room);

#endif
