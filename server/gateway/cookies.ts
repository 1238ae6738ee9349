// A captcha may be tied to a cookie. The lender's cookies are kept under a prefix, so that no other goes to it.
const prefix = 'lender_';

export function cookiesForLender(header: string | undefined): string | undefined {
  const pairs = (header ?? '').split(/;\s*/).filter((pair) => pair.startsWith(prefix));
  return pairs.map((pair) => pair.slice(prefix.length)).join('; ') || undefined;
}

export function cookiesForBrowser(headers: string | string[] | undefined, path: string): string[] {
  return [headers ?? []].flat().map((header) => {
    const [pair, ...attributes] = header.split(/;\s*/);
    const lifetime = attributes.filter((attribute) => /^(expires|max-age)=/i.test(attribute));
    return [prefix + pair, ...lifetime, `Path=${path}`, 'HttpOnly', 'SameSite=Lax'].join('; ');
  });
}
