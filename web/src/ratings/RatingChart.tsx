import type { KindRating } from "../protocol";
import { counted, dateText } from "../ui/wording";

const STEPS = [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000];
const MOST_LINES = 4;
const MOST_DOTS = 60;

/** A rating after each game. It is laid out in percentages, so its text never shrinks. */
export function RatingChart({ history, before }: Pick<KindRating, "history" | "before">) {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const lead = before === null ? [] : [before];
  const ratings = [...lead, ...history.map((point) => point.rating)];
  const [least, most] = [Math.min(...ratings) - 1, Math.max(...ratings) + 1];
  const step = STEPS.find((each) => (most - least) / each < MOST_LINES) ?? most - least;
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const lines = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const x = (index: number) => (100 * index) / (ratings.length - 1);
  const y = (rating: number) => (100 * (high - rating)) / (high - low);
  const points = ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ");
  const change = `from ${Math.round(before ?? first.rating)} to ${Math.round(last.rating)}`;

  return (
    <figure className="chart">
      <svg role="img" aria-label={`Rating over ${counted(history.length, "game")}, ${change}`}>
        {lines.map((rating) => (
          <g key={rating}>
            <line x2="100%" y1={`${y(rating)}%`} y2={`${y(rating)}%`} />
            <text x={-10} y={`${y(rating)}%`}>
              {rating}
            </text>
          </g>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polygon points={`${x(0)},100 ${points} ${x(ratings.length - 1)},100`} />
          <polyline points={points} />
        </svg>
        {history.length <= MOST_DOTS &&
          history.map(({ at, rating, game }, index) => (
            <circle key={game} cx={`${x(lead.length + index)}%`} cy={`${y(rating)}%`} r={4}>
              <title>{`${Math.round(rating)} on ${dateText(at)}`}</title>
            </circle>
          ))}
      </svg>
      <figcaption className="spread note">
        <span>{dateText(first.at)}</span>
        <span>{dateText(last.at)}</span>
      </figcaption>
    </figure>
  );
}
