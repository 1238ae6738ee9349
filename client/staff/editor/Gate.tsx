import { useAtom } from 'jotai';
import { useEffect, useState, type FormEvent, type ReactNode } from 'react';
import { companySignInPath, signInFailures } from '../../../schemas/messages/companySignIn';
import { editorPath, type Access } from '../../../schemas/messages/editor';
import { own } from '../../../schemas/values';
import { accessAtom, ask } from './api';
import { Editor } from './Editor';
import { Button } from './parts/Button';
import { Input } from './parts/Labelled';
import { loadDraft } from './state/draft';
import { loadVocabulary } from './state/vocabulary';

/** Shows the editor, the sign-in form or why the editor is off. Unsaved work is kept across a sign-in. */
export function Gate(): ReactNode {
  const [access, setAccess] = useAtom(accessAtom);
  const [loadedFor, setLoadedFor] = useState('');
  const [failure, setFailure] = useState('');
  const [hasCompanySignIn, setHasCompanySignIn] = useState(false);
  const [refusal] = useState(() =>
    own(signInFailures, new URLSearchParams(location.search).get('failure') ?? ''),
  );

  async function enter(): Promise<void> {
    const granted = await ask<Access & { hasCompanySignIn?: true }>('access');
    setHasCompanySignIn(!!granted.hasCompanySignIn);
    if ('name' in granted && granted.name !== loadedFor) {
      await Promise.all([loadDraft(), loadVocabulary()]);
      setLoadedFor(granted.name);
    }
    setFailure('');
    setAccess(granted);
  }
  const report = ({ message }: Error): void => setFailure(message);
  // oxlint-disable-next-line react-hooks/exhaustive-deps, react/set-state-in-effect -- once, and after an answer
  useEffect(() => void enter().catch(report), []);
  // While this tab holds unsaved work, the company sign-in opens in another one.
  const waitsForOtherTab = hasCompanySignIn && !!loadedFor && access?.state === 'signed-out';
  useEffect(() => {
    const lookAgain = (): unknown => waitsForOtherTab && enter().catch(report);
    addEventListener('focus', lookAgain);
    return () => removeEventListener('focus', lookAgain);
  });

  function signIn(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    ask('sign-in', Object.fromEntries(new FormData(event.currentTarget)))
      .then(enter)
      .catch(report);
  }

  if (access && 'name' in access) return <Editor access={access} />;
  if (!access && !failure) return <p className="gate hint">Opening the editor…</p>;
  return (
    <main className="gate">
      <form className="card stack" onSubmit={signIn}>
        <h1>Layar editor</h1>
        {access?.state === 'off' && (
          <p>
            {access.reason
              .split('`')
              .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
          </p>
        )}
        {access?.state === 'signed-out' && (
          <>
            {hasCompanySignIn && (
              <a
                className="button primary"
                href={editorPath + companySignInPath}
                target={loadedFor ? '_blank' : undefined}
              >
                Sign in with your company account
              </a>
            )}
            <Input
              label="Name"
              name="name"
              autoComplete="username"
              autoCapitalize="none"
              required
              autoFocus
            />
            <Input
              label="Password"
              name="password"
              type="password"
              autoComplete="current-password"
              required
            />
            <Button look={hasCompanySignIn ? 'plain' : 'primary'} type="submit" label="Sign in" />
          </>
        )}
        {(failure || refusal) && (
          <p role="alert" className="notice danger">
            {failure || refusal}
          </p>
        )}
      </form>
    </main>
  );
}
