import type { ComponentType, ReactNode } from 'react';
import { replace, type RouteObject } from 'react-router-dom';

type Screen<Name extends string> = Promise<Record<Name, ComponentType>>;

/** `handle` is the route's pattern, which is all that a page view reports. */
export function shown(path: string, element: ReactNode): RouteObject {
  return { path, element, handle: path };
}

/** A screen whose code loads when it is first opened. */
export function lazy<Name extends string>(
  path: string,
  name: Name,
  load: () => Screen<NoInfer<Name>>,
): RouteObject {
  return { path, handle: path, lazy: async () => ({ Component: (await load())[name] }) };
}

export function redirect(path: string, to: string): RouteObject {
  return { path, element: null, loader: () => replace(to) };
}
