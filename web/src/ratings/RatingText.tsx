import type { Rating } from "../protocol";

export function RatingText({ rating, provisional }: Rating) {
  return (
    <>
      {Math.round(rating)}
      {provisional && <abbr title="Provisional">?</abbr>}
    </>
  );
}
