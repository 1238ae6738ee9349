/** `classes('box', { card: true, gap: 'small' })` gives `box box-card box-gap-small`. */
export function classes(
  block: string,
  options: Record<string, string | number | boolean | undefined>,
): string {
  const modifiers = Object.entries(options)
    .filter(([, value]) => value)
    .map(([name, value]) =>
      name === 'tone' ? `tone-${value}` : `${block}-${name}${value === true ? '' : `-${value}`}`,
    );
  return [block, ...modifiers].join(' ');
}
