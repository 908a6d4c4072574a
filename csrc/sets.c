// Lists of sets of cards.
#include "cards.h"

bool ohs_prepare_range(ohs_range *range) {
    range->heaviest = 1;
    for (size_t i = 0; i < range->count; i++) {
        ohs_cards cards = range->hands[i];
        uint32_t weight = weight_of(range, i);
        if (cards & ~DECK || count_cards(cards) != range->size || !weight) return false;
        if (weight > range->heaviest) range->heaviest = weight;
    }
    return true;
}

static ohs_cards *complete(ohs_cards base, const ohs_cards *singles, int count, int size,
                           ohs_cards *next) {
    if (size == 1) {
        for (int i = 0; i < count; i++) next[i] = base | singles[i];
        return next + count;
    }
    for (int highest = size - 1; highest < count; highest++)
        next = complete(base | singles[highest], singles, highest, size - 1, next);
    return next;
}

size_t ohs_completions(ohs_cards base, ohs_cards free, int size, ohs_cards *sets) {
    if (!size) {
        *sets = base;
        return 1;
    }
    ohs_cards singles[52];
    return (size_t)(complete(base, singles, list_cards(free, singles), size, sets) - sets);
}
