import { useAtomValue } from 'jotai';
import { useState, type FormEvent, type ReactNode } from 'react';
import { asFileName } from '../../../authoring/names';
import { addressProblem, newScreen } from '../model/newThings';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { Input, Tick } from '../parts/Labelled';
import { edit, sourcesAtom } from '../state/draft';
import { look } from '../state/view';

export function NewScreenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const sources = useAtomValue(sourcesAtom);
  const [title, setTitle] = useState('');
  const [typedAddress, setTypedAddress] = useState<string>();
  const [isPublic, setPublic] = useState(false);
  const address = typedAddress ?? `/${asFileName(title)}`;
  const problem = addressProblem(sources, address);

  function create(event: FormEvent): void {
    event.preventDefault();
    if (problem) return;
    const { name, changes } = newScreen(sources, title.trim(), address, isPublic);
    edit(changes);
    look({ screen: name, isForOneMarket: false });
    onClose();
  }

  return (
    <Dialog title="New screen" onClose={onClose}>
      <form className="stack" onSubmit={create}>
        <Input
          label="Title"
          data-first
          required
          value={title}
          onChange={({ target }) => setTitle(target.value)}
        />
        <Input
          label="Address"
          hint={
            title && problem ? <span role="alert">{problem}</span> : 'Where the app, or a link, opens it.'
          }
          aria-invalid={!!title && !!problem}
          value={address}
          onChange={({ target }) => setTypedAddress(target.value)}
        />
        <Tick label="Anyone can open it, without signing in" checked={isPublic} onChange={setPublic} />
        <div className="line end">
          <Button
            look="primary"
            type="submit"
            label="Create the screen"
            disabled={!title.trim() || !!problem}
          />
        </div>
      </form>
    </Dialog>
  );
}
