/// <reference types="react-dom" />
import type { FragmentInstance, RefCallback } from 'react';

/** Puts a node's origin on whatever elements its widget draws, now or later, without wrapping them. */
export function labelElements(origin: string): RefCallback<FragmentInstance> {
  return (fragment) => {
    const observer = {
      observe: (element: Element) => element.setAttribute('data-origin', origin),
      unobserve() {},
      disconnect() {},
    };
    fragment?.observeUsing(observer);
    return () => fragment?.unobserveUsing(observer);
  };
}
