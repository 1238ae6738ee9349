/** A screen with a box to type in, and a list in which a tap selects one row. */
export function longList(rows: number): object {
  return {
    title: 'List',
    public: true,
    fields: { typed: { type: 'text' } },
    state: { chosen: 0 },
    sections: [
      { widget: 'input', field: 'typed', label: 'Type' },
      { widget: 'text', text: 'Typed: {{ fields.typed }}' },
      {
        widget: 'box',
        each: Array.from({ length: rows }, (_, index) => index),
        look: "{{ state.chosen == item ? 'tint' : 'plain' }}",
        onTap: [{ do: 'set', values: { chosen: '{{ item }}' } }],
        children: [{ widget: 'text', text: 'Row {{ item }}' }],
      },
    ],
  };
}

/** Runs in the page, first of all. React tells its developer tools of each commit; this counts the components that ran. */
export function countRedraws(): void {
  interface Fiber {
    child: Fiber | null;
    sibling: Fiber | null;
    alternate: Fiber | null;
    flags: number;
    memoizedProps: { control?: unknown } | null;
  }
  const performedWork = 1;
  function count(fiber: Fiber | null): number {
    let widgets = 0;
    for (let one = fiber; one; one = one.sibling) {
      const isWidget = !!one.memoizedProps?.control && !('className' in one.memoizedProps);
      if (isWidget && one.flags & performedWork) widgets++;
      if (one.child !== one.alternate?.child) widgets += count(one.child);
    }
    return widgets;
  }
  const hook = {
    supportsFiber: true,
    redraws: 0,
    inject: () => 1,
    onCommitFiberRoot: (_: number, root: { current: Fiber }) => (hook.redraws += count(root.current)),
  };
  Object.assign(window, { __REACT_DEVTOOLS_GLOBAL_HOOK__: hook });
}

/** Runs in the page: the widgets that were drawn since the last call. */
export function takeRedraws(): number {
  const hook = Reflect.get(window, '__REACT_DEVTOOLS_GLOBAL_HOOK__') as { redraws: number };
  const { redraws } = hook;
  hook.redraws = 0;
  return redraws;
}
