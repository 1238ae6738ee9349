import { Upload as UploadIcon } from 'lucide';
import type { ReactNode } from 'react';
import { imageTypes, getSizeLimit } from '../../../../schemas/files/folder';
import { Glyph } from '../../../widgets/Glyph';
import { ask } from '../api';
import { say, sayFailure } from './Toast';

interface FileButtonProps {
  label: string;
  accept: string;
  onFile: (file: File) => Promise<void>;
}

/** A button that opens the file picker. It forgets the file afterwards, so that the same one can be picked again. */
export function FileButton({ label, accept, onFile }: FileButtonProps): ReactNode {
  return (
    <label className="button plain">
      <Glyph shapes={UploadIcon} />
      {label}
      <input
        type="file"
        className="unseen"
        accept={accept}
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file)
            void onFile(file)
              .catch(sayFailure)
              .finally(() => (target.value = ''));
        }}
      />
    </label>
  );
}

/** About two seconds on a weak network. */
const heavyBytes = 100_000;

interface Props {
  label: string;
  onUploaded: (fileName: string, digest: string) => void;
}

export function Upload({ label, onUploaded }: Props): ReactNode {
  async function upload(file: File): Promise<void> {
    const limit = getSizeLimit('assets/');
    if (file.size > limit) throw new Error(`${file.name} is larger than ${limit / 1024 / 1024} MiB.`);
    const { digest } = await ask<{ digest: string }>(
      `images/${encodeURIComponent(file.name.slice(-60))}`,
      file,
    );
    onUploaded(file.name, digest);
    if (file.size > heavyBytes)
      say({
        text: `This image is ${Math.round(file.size / 1000)} kB. On a weak network, one under ${heavyBytes / 1000} kB shows much sooner.`,
      });
  }
  return <FileButton label={label} accept={Object.keys(imageTypes).join()} onFile={upload} />;
}
