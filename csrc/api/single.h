#include <stdint.h>
unsigned pr_rank_cards(const char *cards, int n);
