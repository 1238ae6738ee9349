export function Carousel(): null {
  return null;
}
