/** A game's own SVG as the address of an image, in which a browser runs and fetches nothing. */
export const imageAddress = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
