// Drives every function of the core to the edges of its buffers, on both paths, for the
// sanitizers to watch. Buffers are allocated at exactly the size that core.h asks for.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../random.h"

static int passed, failed;
static generator dice;

#define CHECK(truth) check(truth, #truth, __LINE__)

static void check(bool truth, const char *text, int line) {
    if (!truth) printf("checks.c:%d: false: %s\n", line, text);
    passed += truth;
    failed += !truth;
}

static ohs_cards named(const char *text) {
    static const char ranks[] = "23456789TJQKA", suits[] = "hdcs";
    ohs_cards cards = 0;
    for (; *text; text += 2)
        cards |=
            card_bit((int)(strchr(ranks, text[0]) - ranks + 16 * (strchr(suits, text[1]) - suits)));
    return cards;
}

// Takes random cards out of `*deck`.
static ohs_cards draw(ohs_cards *deck, int count) {
    ohs_cards cards = 0;
    while (count_cards(cards) < count) cards |= card_bit((int)random_below(&dice, 64)) & *deck;
    *deck &= ~cards;
    return cards;
}

static ohs_range random_range(ohs_cards deck, size_t count, int size, bool is_weighted) {
    ohs_cards *hands = malloc(count * sizeof *hands);
    uint32_t *weights = is_weighted ? malloc(count * sizeof *weights) : NULL;
    for (size_t i = 0; i < count; i++) {
        ohs_cards left = deck;
        hands[i] = draw(&left, size);
        if (weights) weights[i] = 1 + random_below(&dice, 1024);
    }
    ohs_range range = {hands, weights, count, 0, size};
    CHECK(ohs_prepare_range(&range));
    return range;
}

static void free_range(ohs_range range) {
    free((void *)range.hands);
    free((void *)range.weights);
}

// Both paths agree, and the players share exactly the pots that were played.
static void check_tallies(const ohs_tally both[2], int players) {
    CHECK(!memcmp(&both[0], &both[1], sizeof *both));
    if (players > OHS_MOST_TALLIED) return;
    double shares = 0, pots = both->deals * OHS_POT;
    for (int player = 0; player < players; player++) shares += both->players[player].share;
    CHECK(shares >= pots * (1 - 1e-12) && shares <= pots * (1 + 1e-12));
}

static ohs_path path(int run) { return run ? ohs_best_path() : OHS_PORTABLE; }

static const struct {
    ohs_game game;
    int hole_size, board_size, most_players;
} games[] = {{OHS_HOLDEM, 2, 5, 23},     {OHS_OMAHA, 4, 5, 11}, {OHS_OMAHA, 6, 5, 7},
             {OHS_OMAHA_HI_LO, 5, 5, 9}, {OHS_STUD, 7, 0, 7},   {OHS_STUD_HI_LO, 7, 0, 7},
             {OHS_RAZZ, 7, 0, 7}};
enum { GAMES = sizeof games / sizeof *games };

static void check_values(void) {
    CHECK(ohs_pokerval(named("Ah9c2s3d4c5h")) == 0x08054321);
    CHECK(ohs_omaha_pokerval(named("AhKsQsJs"), named("Qh7h2h3h")) == 0x010CCE73);
    CHECK(ohs_omaha_pokerval(named("AhKsQsJs9d9c"), 0) == 0x01099000);
    CHECK(ohs_pcbits(named("Kh3c"), named("8s8d8c")) == 2);
    for (int run = 0; run < 2; run++) {
        CHECK(ohs_nhands(path(run), false, named("7h2c"), named("AsKdQs")).higher == 928);
        CHECK(ohs_nhands(path(run), false, 0, 0).higher == OHS_HOLDINGS);
        CHECK(ohs_nouts(path(run), named("7h2c"), named("AsKdQs")) == 6);
        CHECK(ohs_ncardsbetter(path(run), named("7h2c"), named("AsKdQs")) == 25);
        CHECK(ohs_nut_full_house(path(run), named("Kh9c"), named("Ks9d9s")).total == 2);
        for (size_t count = 1; count < 50; count++) {
            bool omaha = count % 2;
            ohs_cards deck = DECK, board = draw(&deck, 3);
            ohs_range range = random_range(deck, count, 4, false);
            uint32_t *values = malloc(count * sizeof *values);
            ohs_cards last = range.hands[count - 1];
            CHECK(ohs_pokervals(path(run), omaha, range.hands, count, board, values));
            CHECK(values[count - 1] ==
                  (omaha ? ohs_omaha_pokerval(last, board) : ohs_pokerval(last | board)));
            // An array from a user is checked only here, so any bits must be safe.
            ohs_cards noise = next_random(&dice) | card_bit(15);
            CHECK(!ohs_pokervals(path(run), omaha, &noise, 1, board, values));
            free(values);
            free_range(range);
        }
    }
}

static void check_sampling(int round) {
    int game = round % GAMES, most = games[game].most_players;
    int players = round % 3 ? 1 + (int)random_below(&dice, (uint32_t)most) : most;
    ohs_sampling job = {.game = games[game].game,
                        .hole_size = games[game].hole_size,
                        .players = players,
                        .tallied = players < OHS_MOST_TALLIED ? players : OHS_MOST_TALLIED,
                        .seat_by_seat = round % 2};
    enum { ATTEMPTS = 700 };
    ohs_cards deck = DECK;
    int spare = 52 - players * job.hole_size - games[game].board_size;
    for (int seat = 0; seat < players + 2; seat++) {
        int room = seat < players    ? job.hole_size
                   : seat == players ? games[game].board_size
                                     : spare;
        int size = round % 5 ? (int)random_below(&dice, (uint32_t)room + 1) : room;
        uint32_t kind = size ? random_below(&dice, 8) : 0;
        job.seats[seat].is_dealt = kind == 7;
        if (kind > 4)
            job.seats[seat].range = random_range(deck, kind == 7 ? ATTEMPTS : 9, size, kind == 6);
        else
            job.seats[seat].known = draw(&deck, size);
    }
    ohs_tally both[2] = {0};
    uint64_t trials = random_below(&dice, 300);
    for (int run = 0; run < 2; run++)
        ohs_sample(path(run), &job, trials, ATTEMPTS, (uint64_t)round, &both[run]);
    CHECK(both->deals <= (double)trials);
    check_tallies(both, players);
    for (int seat = 0; seat < players + 2; seat++) free_range(job.seats[seat].range);
}

static void check_enumeration(int round) {
    int game = round % GAMES, players = round % 2 ? 2 : round % 4 ? 3 : OHS_MOST_TALLIED;
    ohs_range boards = random_range(DECK, games[game].board_size ? 1 + random_below(&dice, 300) : 1,
                                    games[game].board_size, false);
    ohs_range ranges[OHS_MOST_TALLIED];
    size_t hands = 0, width = boards.count < OHS_BATCH ? (boards.count + 15) / 16 * 16 : OHS_BATCH;
    for (int player = 0; player < players; player++) {
        ranges[player] = random_range(DECK, 1 + random_below(&dice, 24 / (uint32_t)players),
                                      games[game].hole_size, round % 3);
        hands += ranges[player].count;
    }
    uint16_t *scratch = malloc(hands * width * OHS_SCRATCH_WORDS * sizeof *scratch);
    ohs_tally both[2] = {0};
    for (int run = 0; run < 2; run++)
        ohs_enumerate(path(run), games[game].game, ranges, players, 1, boards.hands, boards.count,
                      3, scratch, &both[run]);
    check_tallies(both, players);
    free(scratch);
    free_range(boards);
    for (int player = 0; player < players; player++) free_range(ranges[player]);
}

static void check_short_cuts(int round) {
    ohs_cards deck = DECK, hands[OHS_MOST_TALLIED];
    int players = 1 + round % OHS_MOST_TALLIED, opponents = 1 + round % 2;
    for (int player = 0; player < players; player++) hands[player] = draw(&deck, 2);
    ohs_cards board = draw(&deck, 3 + round % 3), dead = round % 4 ? draw(&deck, round % 9) : deck;
    if (count_cards(dead) > 41) dead = draw(&deck, 41);
    ohs_tally known[2] = {0}, random[2] = {0};
    for (int run = 0; run < 2; run++) {
        ohs_known_preflop(path(run), hands, players, dead, 1, &known[run]);
        ohs_against_random(path(run), hands[0], board, dead, opponents, true, 1, &random[run]);
    }
    check_tallies(known, players);
    check_tallies(random, 1 + opponents);

    ohs_matchup at_once;
    ohs_all_against_random(path(round % 2), hands, 1, board, &at_once);
    ohs_group alone = ohs_exact_chances(path(0), hands[0], board, 1);
    CHECK(at_once.wins == alone.wins && at_once.ties == alone.ties);
    CHECK(ohs_sampled_chances(path(round % 2), hands[0], board, 22, 300, 1).hands == 300);
}

static void check_versus(void) {
    uint8_t *table = calloc(OHS_PREFLOP_TABLE_BYTES, 1);
    ohs_versus *found = malloc(sizeof *found);
    // Aces use the last slots of the table.
    ohs_cards aces = named("AsAh"), kings = named("KdKc");
    ohs_range first = {&aces, NULL, 1, 1, 2}, second = {&kings, NULL, 1, 1, 2};
    ohs_fill_preflop_table(ohs_best_path(), aces, table);
    ohs_tally tally = {0};
    ohs_ranges_preflop(table, &first, &second, &tally);
    CHECK(tally.deals == 1712304 && tally.players[0].wins == 1388072);
    for (int run = 0; run < 2; run++) {
        ohs_versus_all(path(run), table, aces, 0, found);
        CHECK(found->groups[0].hands == 1225 && ohs_versus_range(found, &second).wins == 1388072);
        ohs_versus_all(path(run), NULL, named("7h2c"), named("AsKdQs"), found);
        CHECK(found->groups[4].hands == 928);
    }
    free(found);
    free(table);
}

// Agrees with ohs_versus_all, which counts one hand's runouts in another way.
static void check_margins(int board_size) {
    int16_t *margins = malloc(OHS_HOLDINGS * OHS_HOLDINGS * sizeof *margins);
    float *weights = calloc(OHS_HOLDINGS, sizeof *weights);
    float *sums = malloc(OHS_HOLDINGS * sizeof *sums);
    ohs_versus *found = malloc(sizeof *found);
    ohs_cards deck = DECK, board = draw(&deck, board_size), hole = draw(&deck, 2);
    int certain = ohs_margins(ohs_best_path(), NULL, board, margins), wrong = 0;
    CHECK(certain == (board_size == 3 ? 990 : board_size == 4 ? 44 : 1));
    weights[holding_number(hole)] = 2;
    ohs_weigh_margins(margins, weights, sums);
    ohs_versus_all(ohs_best_path(), NULL, hole, board, found);
    for (int i = 0; i < OHS_HOLDINGS; i++)
        wrong += sums[i] != 2 * ((float)found->holdings[i].losses - (float)found->holdings[i].wins);
    CHECK(!wrong);
    free(found);
    free(sums);
    free(weights);
    free(margins);
}

static void check_icm(void) {
    const double stacks[] = {1, 1, 1, 1, 1, 1, 1, 1}, prizes[] = {4, 2, 1, 1};
    double *scratch = malloc((2 << 8) * sizeof *scratch), equities[8];
    ohs_icm(stacks, 8, prizes, 4, scratch, equities);
    CHECK(equities[7] > 1 - 1e-12 && equities[7] < 1 + 1e-12);
    free(scratch);
}

int main(void) {
    seed_generator(&dice, 1);
    check_values();
    for (int round = 0; round < 840; round++) check_sampling(round);
    for (int round = 0; round < 168; round++) check_enumeration(round);
    for (int round = 0; round < 60; round++) check_short_cuts(round);
    check_versus();
    for (int size = 3; size <= 5; size++) check_margins(size);
    check_icm();
    printf("core: %d passed, %d failed\n", passed, failed);
    return failed != 0;
}
