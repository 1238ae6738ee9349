import MarkdownIt from 'markdown-it';

// Raw HTML is shown as text, and markdown-it refuses script links.
const markdown = new MarkdownIt({ html: false, breaks: true });

/** Only settings such as `title: …`, so that a passage between two rules is never taken for it. */
const frontMatter =
  /^\s*---[ \t]*\r?\n(?:(?:[\w-]+:.*|[ \t]+.*|- .*|#.*|)\r?\n)*?(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/;

/** `Your rights` → `your-rights`, as on GitHub. The page itself has three ids, which a heading must not take. */
function slugify(heading: string): string {
  const slug = heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-');
  return slug.replace(/^(app|page|toast)$/, '$1-section');
}

markdown.core.ruler.push('anchors', ({ tokens }) => {
  const seen = new Map<string, number>();
  tokens.forEach((token, index) => {
    for (const link of token.children ?? []) {
      const href = link.attrGet('href');
      if (typeof href === 'string' && /^#[^/]/.test(href))
        link.attrSet('href', `#${slugify(markdown.normalizeLinkText(href))}`);
    }
    if (token.type !== 'heading_open') return;
    const slug = slugify(tokens[index + 1]?.children?.map(({ content }) => content).join('') ?? '');
    const repeats = seen.get(slug) ?? 0;
    seen.set(slug, repeats + 1);
    token.attrSet('id', repeats ? `${slug}-${repeats}` : slug);
  });
});
// A wide table scrolls by itself, and the keyboard can reach it.
markdown.renderer.rules.table_open = () => '<div class="document-table" tabindex="0"><table>\n';
markdown.renderer.rules.table_close = () => '</table></div>\n';

export function renderMarkdown(text: string): string {
  return markdown.render(text.replace(frontMatter, (block) => (/^[\w-]+:/m.test(block) ? '' : block)));
}
