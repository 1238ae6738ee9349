import type { ReactNode } from 'react';
import type { document } from '../../schemas/widgets/content';
import type { WidgetProps } from '../engine/widget';
import './Document.css';

/** The compiler has replaced the name by HTML that it made from Markdown, with raw HTML off. */
export function Document({ name }: WidgetProps<typeof document>): ReactNode {
  const { html = '', language } = (name ?? {}) as { html?: string; language?: string };
  return <article className="document" lang={language} dangerouslySetInnerHTML={{ __html: html }} />;
}
