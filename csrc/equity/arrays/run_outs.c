#include "api/equity_arrays.h"
#include "equity/arrays/rows.h"

typedef struct {
    pr_run_out *run_outs;
    size_t count, room;
} run_out_list;

static void list_run_out(void *context, pr_hand board, unsigned multiplicity) {
    run_out_list *list = context;
    if (list->count < list->room)
        list->run_outs[list->count] = (pr_run_out){board.cards, multiplicity};
    list->count++;
}

size_t pr_list_run_outs(uint64_t board, uint64_t live, const uint8_t *suit_group,
                        pr_run_out *run_outs, size_t room) {
    PR_ASSERT(pr_count_bits(board) <= PR_LARGEST_BOARD);
    run_out_list list = {run_outs, 0, room};
    pr_each_board(pr_hand_of(board), live, PR_LARGEST_BOARD - pr_count_bits(board), suit_group,
                  list_run_out, &list);
    return list.count;
}
