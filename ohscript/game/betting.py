"""The betting rules: who acts, what they may do, and the log of what they did."""

from ohscript.cards import Card, card_name, mask_of
from ohscript.errors import LimitError, StateError
from ohscript.game.moves import (
    BIG_BLIND,
    BOARD_SIZES,
    CALL,
    CHECK,
    DEAD_POSTS,
    FOLD,
    PREFLOP,
    RAISE,
    RIVER,
    SMALL_BLIND,
    STRADDLE,
    STREET_NAMES,
    Action,
    Move,
    Options,
    Post,
    board_move,
)
from ohscript.game.table import MAX_CHAIRS, NO_CHAIR, Limit, Table, new_tuple, number_text

_NO_LIMIT, _FIXED_LIMIT, _POT_LIMIT = Limit.NO_LIMIT, Limit.FIXED_LIMIT, Limit.POT_LIMIT

# Each turn looks back over the log, so time grows with the square of its length.
MAX_MOVES = 2000


class _NextChair(dict[int, int]):
    """By a set of chairs, the first of them to the left of one chair, or NO_CHAIR."""

    def __init__(self, after: int) -> None:
        self._first = after + 1

    def __missing__(self, chairs: int) -> int:
        candidates = chairs >> self._first << self._first or chairs
        self[chairs] = (candidates & -candidates).bit_length() - 1
        return self[chairs]


_ALL_BUT = [~(1 << chair) for chair in range(MAX_CHAIRS)]
_NEXT_CHAIR = [_NextChair(chair) for chair in range(MAX_CHAIRS)]


class Betting:
    """A hand in progress. Lists are by chair, sets of chairs are bit masks, money is chips.

    Post, then act and deal. With `lenient`, a move that is out of turn or against the rules is
    logged as irregular instead of refused; one that is impossible is always refused.
    """

    __slots__ = (
        "actor",
        "balances",
        "bets",
        "big_blind_chair",
        "board",
        "board_mask",
        "collected",
        "dealt",
        "largest_bet",
        "largest_raise",
        "log",
        "order",
        "out_of_turn",
        "playing",
        "raises",
        "small_blind_chair",
        "street",
        "table",
        "waiting",
    )

    def __init__(self, table: Table) -> None:
        self.table = table
        self.balances = [seat.stack if seat else 0 for seat in table.seats]
        self.order = table.deal_order()
        self.bets = [0] * len(table.seats)
        self.collected = 0  # earlier rounds, antes and dead money
        self.dealt = mask_of(self.order)
        self.playing = self.dealt  # holding cards, all in or not
        self.street = PREFLOP
        self.board: tuple[Card, ...] = ()
        self.board_mask = 0
        self.log: list[Move] = []
        self.small_blind_chair = self.big_blind_chair = NO_CHAIR
        self.largest_bet = self.largest_raise = self.raises = 0  # all of this round
        self.waiting = self.dealt  # chairs that have yet to act in this round
        self.actor = self.order[0]  # NO_CHAIR between rounds and after the last
        self.out_of_turn = False

    def copy(self) -> "Betting":
        twin = object.__new__(Betting)
        twin.table, twin.order, twin.board = self.table, self.order, self.board
        twin.balances, twin.bets, twin.log = self.balances[:], self.bets[:], self.log[:]
        twin.collected, twin.playing, twin.street = self.collected, self.playing, self.street
        twin.small_blind_chair, twin.big_blind_chair = self.small_blind_chair, self.big_blind_chair
        twin.largest_bet, twin.largest_raise = self.largest_bet, self.largest_raise
        twin.raises, twin.waiting, twin.actor = self.raises, self.waiting, self.actor
        twin.board_mask, twin.dealt = self.board_mask, self.dealt
        twin.out_of_turn = self.out_of_turn
        return twin

    @property
    def pot(self) -> int:
        return self.collected + sum(self.bets)

    @property
    def contested(self) -> bool:
        return self.playing & (self.playing - 1) != 0

    @property
    def finished(self) -> bool:
        return not self.contested or (self.actor == NO_CHAIR and self.street == RIVER)

    def to_call(self, chair: int) -> int:
        level = self.largest_bet
        if self.street == PREFLOP and self.table.full_blind and level < self.table.big_blind:
            level = max(level, min(self.table.big_blind, self._deepest_opponent(chair)))
        due, balance = level - self.bets[chair], self.balances[chair]
        return due if due < balance else balance

    def full_raise(self) -> int:
        """The total of a minimum bet or raise, for a player who can afford it."""
        table, level = self.table, self.largest_bet
        if self.street == PREFLOP and table.full_blind:
            level = max(level, table.big_blind)
        size = table.bet_size(self.street)
        return level + (size if size > self.largest_raise else self.largest_raise)

    def options(self, chair: int) -> Options:
        to_call = self.to_call(chair)
        if self.why_no_raise(chair, to_call):
            return new_tuple(Options, (to_call, 0, 0))
        largest = stack = self.bets[chair] + self.balances[chair]
        smallest, limit = self.full_raise(), self.table.limit
        if smallest > stack:
            smallest = stack
        if limit is _FIXED_LIMIT:
            largest = smallest
        elif limit is _POT_LIMIT:
            largest = min(stack, max(smallest, self.bets[chair] + 2 * to_call + self.pot))
        return new_tuple(Options, (to_call, smallest, largest))

    def why_no_raise(self, chair: int, to_call: int) -> str:
        """What keeps a player who faces `to_call` from raising, or nothing."""
        table = self.table
        if self.balances[chair] <= to_call:
            return "calling takes the whole stack"
        if self.largest_bet - self.bets[chair] < self.largest_raise:
            return "an all-in for less than a full raise does not reopen the betting"
        if table.limit is _FIXED_LIMIT and self.raises >= table.raise_caps[self.street > PREFLOP]:
            return "the betting is capped"
        if not self._can_be_called(chair):
            return "no opponent has the chips to call a raise"
        return ""

    def post(self, kind: Post, chair: int, amount: int) -> None:
        """Pay `amount`, or all that the player has. Live posts add to the player's bet."""
        if self.log and type(self.log[-1].kind) is not Post:
            raise StateError("blinds and antes go in before anybody acts")
        if amount < 0:
            raise StateError("a blind or ante cannot be negative")
        if chair == NO_CHAIR and kind is Post.DEAD:
            self.collected += amount
            self.log.append(Move(kind, PREFLOP, chair, amount))
            return
        live = kind not in DEAD_POSTS
        if not (0 <= chair < len(self.bets) and self.table.seats[chair]):
            raise StateError(f"nobody sits at chair {chair} to post")
        if live and not self.playing >> chair & 1:
            raise self._refusal(chair, "posts a blind but is not dealt in")
        balance, faced = self.balances[chair], self.largest_bet
        paid = amount if amount < balance else balance
        self.balances[chair] = balance - paid
        if live:
            self.bets[chair] += paid
        else:
            self.collected += paid
        bet = self.bets[chair]
        if bet > faced:
            self.largest_bet = bet
        if kind is SMALL_BLIND and self.small_blind_chair == NO_CHAIR:
            self.small_blind_chair = chair
        elif kind is BIG_BLIND and self.big_blind_chair == NO_CHAIR:
            self.big_blind_chair = chair
        move = (kind, PREFLOP, chair, paid, bet, faced, balance - paid, False, False, ())
        self.log.append(new_tuple(Move, move))
        self._open_round(after=self._last_blind())

    def _last_blind(self) -> int:
        """The chair that acts last before the flop: the big blind's, or the last straddler's."""
        last = self.table.button if self.big_blind_chair == NO_CHAIR else self.big_blind_chair
        for move in self.log:
            if move.kind is STRADDLE:
                last = move.chair
        return last

    def post_blinds(self, *, small_blind: bool = True, table_ante: bool = False) -> None:
        """The usual antes and blinds. Heads-up, the button posts the small blind."""
        table, order = self.table, self.order
        small, big = (order[1], order[0]) if len(order) == 2 else order[:2]
        if not small_blind:
            big = order[0]
        if table.ante and table_ante:
            self.post(Post.TABLE_ANTE, big, table.ante)
        elif table.ante:
            for chair in order:
                self.post(Post.ANTE, chair, table.ante)
        if small_blind:
            self.post(SMALL_BLIND, small, table.small_blind)
        self.post(BIG_BLIND, big, table.big_blind)

    def act(self, chair: int, action: Action, total: int = 0, *, lenient: bool = False) -> None:
        """`total` is the bet raised to. A call may state its total too, to have it checked."""
        if len(self.log) >= MAX_MOVES:
            raise LimitError(f"the hand is longer than the limit of {MAX_MOVES:,} moves")
        is_in_turn = chair == self.actor != NO_CHAIR
        if not is_in_turn or self.out_of_turn:
            self._check_can_act(chair, lenient and action is FOLD)
        bet, faced, balance = self.bets[chair], self.largest_bet, self.balances[chair]
        fault, min_raise, paid = "", False, 0
        if action is RAISE:
            full = self.full_raise()
            fault = self._raise_fault(chair, total, full)
            min_raise, paid = total == full, total - bet
        elif action is CALL:
            due = bet + self.to_call(chair)
            if total and total != due:
                fault = f"cannot call for {self._text(total)}: a call makes it {self._text(due)}"
            total = total or due
            if (paid := total - bet) <= 0:
                raise self._refusal(chair, "has nothing to call, and can check")
        else:
            total = bet
            if action is CHECK and bet < faced:
                raise self._refusal(chair, f"cannot check, facing {self._text(faced)}")
        if paid > balance:
            has = self._text(bet + balance)
            raise self._refusal(chair, f"cannot put in {self._text(total)}, having {has}")
        if not is_in_turn:
            fault = "acts out of turn"
        if fault and not lenient:
            raise self._refusal(chair, fault)

        balance, odd = balance - paid, fault != ""
        move = (action, self.street, chair, paid, total, faced, balance, min_raise, odd, ())
        self.log.append(new_tuple(Move, move))
        self._apply(action, chair, total, balance)

    def deal(self, cards: tuple[Card, ...], *, lenient: bool = False) -> None:
        """Turn the next street's cards, after returning any bet that was not called."""
        if self.street == RIVER:
            raise StateError("a board has no more than five cards")
        street = STREET_NAMES[self.street + 1]
        if not self.contested:
            raise StateError(f"there is no {street}: all but one player have folded")
        needed = BOARD_SIZES[self.street + 1] - len(self.board)
        if len(cards) != needed:
            raise StateError(f"the {street} is {needed} card{'s' * (needed > 1)}, not {len(cards)}")
        board, mask = self.board + cards, self.board_mask | mask_of(cards)
        if mask.bit_count() < len(board):
            twice = next(card for card in cards if board.count(card) > 1)
            raise StateError(f"{card_name(twice)} appears twice on the board")
        for chair in self.order if self.waiting else ():
            if self.waiting >> chair & 1 and (not lenient or self.bets[chair] < self.largest_bet):
                raise self._refusal(chair, f"has yet to act before the {street}")
        if self.largest_bet:
            chair, excess = self.uncalled()
            self.balances[chair] += excess
            self.collected += sum(self.bets) - excess
            self.bets = [0] * len(self.bets)
            self.largest_bet = self.largest_raise = self.raises = 0
        self.street += 1
        self.board, self.board_mask = board, mask
        self.log.append(board_move(self.street, cards, self.waiting != 0))
        self._open_round(after=self.table.button)

    def repeat(self, move: Move) -> None:
        """Make a move from the log of an identical hand, which needs no checking."""
        kind = move.kind
        if type(kind) is Action:
            self.log.append(move)
            self._apply(kind, move.chair, move.total, move.balance)
        elif type(kind) is Post:
            self.post(kind, move.chair, move.paid)
        else:
            self.deal(move.cards, lenient=True)

    def give_turn(self, chair: int) -> None:
        """Let a player be the next to act, whoever's turn it was."""
        self.out_of_turn = chair != self.actor
        self.actor = chair

    def uncalled(self) -> tuple[int, int]:
        """The chair with this round's largest bet, and how much of it nobody has matched."""
        bets, largest = self.bets, self.largest_bet
        return bets.index(largest), 0 if bets.count(largest) > 1 else largest - sorted(bets)[-2]

    def _check_can_act(self, chair: int, may_be_all_in: bool) -> None:
        if chair < 0 or not self.playing >> chair & 1:
            raise self._refusal(chair, "holds no cards, and cannot act")
        # A room folds a player who sits out, even one whom the ante has put all in.
        if not (self.balances[chair] or may_be_all_in):
            raise self._refusal(chair, "is all in, and cannot act")
        if not self.contested:
            raise self._refusal(chair, "cannot act: everybody else has folded")

    def _apply(self, action: Action, chair: int, total: int, balance: int) -> None:
        others, waiting = _ALL_BUT[chair], self.waiting
        if action is FOLD:
            playing = self.playing = self.playing & others
            if not playing & (playing - 1):
                waiting = 0
            elif chair != self.actor:  # a fold out of turn leaves the turn where it was
                self.waiting = waiting & others
                return
        elif action is not CHECK:
            self.bets[chair], self.balances[chair] = total, balance
            if (rise := total - self.largest_bet) > 0:
                if action is RAISE:
                    if rise > self.largest_raise:
                        self.largest_raise = rise
                    self.raises += 1
                self.largest_bet, waiting = total, self._able_to_act()
        waiting = self.waiting = waiting & others
        self.actor = _NEXT_CHAIR[chair][waiting]

    def _able_to_act(self) -> int:
        able, balances = self.playing, self.balances
        if 0 in balances:
            for chair in self.order:
                if not balances[chair]:
                    able &= ~(1 << chair)
        return able

    def _deepest_opponent(self, chair: int) -> int:
        others, bets, balances = self.playing & ~(1 << chair), self.bets, self.balances
        return max([bets[c] + balances[c] for c in self.order if others >> c & 1], default=0)

    def _can_be_called(self, chair: int) -> bool:
        """Whether an opponent has more than the largest bet."""
        others, level = self.playing & _ALL_BUT[chair], self.largest_bet
        while others:
            other = others.bit_length() - 1
            if self.bets[other] + self.balances[other] > level:
                return True
            others &= _ALL_BUT[other]
        return False

    def _open_round(self, after: int) -> None:
        waiting, level, order = self._able_to_act(), self.largest_bet, self.order
        # A blind that already covers everybody else has nothing to decide.
        if level and not self.balances[order[0]] > level < self.balances[order[1]]:
            for chair in order:
                if self.bets[chair] == level and not self._can_be_called(chair):
                    waiting &= ~(1 << chair)
        if waiting.bit_count() == 1 and self.bets[waiting.bit_length() - 1] >= level:
            waiting = 0
        self.waiting, self.actor = waiting, _NEXT_CHAIR[after][waiting]

    def _raise_fault(self, chair: int, total: int, full_raise: int) -> str:
        if total <= self.largest_bet:
            wanted, faced = self._text(total), self._text(self.largest_bet)
            raise self._refusal(chair, f"cannot raise to {wanted}: the bet is already {faced}")
        is_sized_well = total >= full_raise and self.table.limit is _NO_LIMIT
        if is_sized_well and not self.why_no_raise(chair, self.largest_bet - self.bets[chair]):
            return ""
        to_call, smallest, largest = self.options(chair)
        if not largest:
            return f"cannot raise: {self.why_no_raise(chair, to_call)}"
        if total < smallest:
            return f"cannot raise to {self._text(total)}: the minimum is {self._text(smallest)}"
        if total > largest:
            return f"cannot raise to {self._text(total)}: the maximum is {self._text(largest)}"
        return ""

    def _text(self, chips: int) -> str:
        return f"{number_text(self.table.money(chips))} ({chips / self.table.big_blind:g}bb)"

    def _refusal(self, chair: int, reason: str) -> StateError:
        known = 0 <= chair < len(self.bets)
        return StateError(f"{self.table.name_at(chair) if known else f'chair {chair}'} {reason}")
