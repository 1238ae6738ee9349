export function Keypad(): null {
  return null;
}
