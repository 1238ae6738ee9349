// The peers are installed only for a run of the benchmark, and the type checker runs without them.
declare module '@divkitframework/divkit/server' {
  export function render(options: {
    id: string;
    json: object;
    onError(details: { error: Error }): void;
  }): string;
}
declare module '@divkitframework/divkit/client-hydratable' {
  export function render(options: { id: string; json: object; target: HTMLElement; hydrate: boolean }): void;
}
