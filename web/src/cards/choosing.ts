/** Which cards of a hand can be chosen together, judged by the legal moves alone. */

export interface Play {
  move: string;
  /** Its words that name cards in the hand. */
  cards: string[];
  /** Its other words. */
  rest: string;
}

export function playsOf(legal: string[], hand: string[]): Play[] {
  return legal.map((move) => {
    const words = move.split(" ");
    const rest = words.filter((word) => !hand.includes(word)).join(" ");
    return { move, cards: words.filter((word) => hand.includes(word)), rest };
  });
}

const count = (cards: string[], card: string) => cards.filter((each) => each === card).length;

/** The plays that use all of these cards, and perhaps more. */
export function playsWith(plays: Play[], cards: string[]): Play[] {
  return plays.filter((play) =>
    cards.every((card) => count(play.cards, card) >= count(cards, card)),
  );
}

/** The plays that use just these cards. */
export function playsOfJust(plays: Play[], cards: string[]): Play[] {
  return playsWith(plays, cards).filter((play) => play.cards.length === cards.length);
}

/** The chosen places in a hand after a click. A card that does not fit displaces the oldest. */
export function chosenAfter(plays: Play[], hand: string[], chosen: number[], at: number): number[] {
  if (chosen.includes(at)) return chosen.filter((each) => each !== at);
  for (let next = [...chosen, at]; next.length > 0; next = next.slice(1)) {
    const cards = next.map((each) => hand[each]!);
    if (playsWith(plays, cards).length > 0) return next;
  }
  return chosen;
}
