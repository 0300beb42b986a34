// React sets no property on an element that it hydrates.

/** React writes `readOnly` into the server's HTML under that name, which HTML reads in lower case. */
export const asReactWritesIt = (attribute: string): string => attribute.replaceAll('-', '');

interface Props {
  approveTools?: unknown;
  options?: Props;
}

/** A list is not in that HTML, only among the props that React keeps on the element. Its tools must not run unasked. */
export function approvalsInReactProps(element: Element): readonly string[] | undefined {
  const props = Object.entries(element).find(([key]) => key.startsWith('__reactProps$'))?.[1] as Props | undefined;
  return [props?.approveTools, props?.options?.approveTools].find(Array.isArray);
}
