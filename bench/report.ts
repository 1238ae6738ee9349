const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? NaN;

export const median = (values: number[]): number => quantile(values, 0.5);

/** The median, then the lowest and the highest. */
export function withSpread(values: number[], digits = 0): string {
  const [middle, lowest, highest] = [0.5, 0, 1].map((share) => quantile(values, share).toFixed(digits));
  return `${middle} (${lowest}–${highest})`;
}

export const ratio = (values: number[], base: number[]): string => (median(values) / median(base)).toFixed(2);

export function printTable(head: string[], rows: (string | number)[][]): void {
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}

/** Takes turns, each round starting one later, so that a slow spell of the machine hits all alike. */
export async function interleave<Result>(
  rounds: number,
  contenders: (() => Promise<Result>)[],
): Promise<Result[][]> {
  const results = contenders.map((): Result[] => []);
  for (let round = 0; round < rounds; round++)
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (round + turn) % contenders.length;
      const run = contenders[index];
      if (run) results[index]?.push(await run());
    }
  return results;
}
