import { getDefaultStore, useAtomValue } from 'jotai';
import { Trash2 } from 'lucide';
import type { ReactNode } from 'react';
import type { Sources } from '../../../../schemas/messages/editor';
import { imageAddress } from '../api';
import { addImage, replaceImage } from '../model/images';
import { assetNames } from '../model/newThings';
import { Button } from '../parts/Button';
import { Upload } from '../parts/Upload';
import { UsedOn } from '../parts/UsedOn';
import { edit, sourcesAtom, statusAtom } from '../state/draft';
import { lookAtAny, viewAtom } from '../state/view';

/** An upload takes a while, and the draft may change meanwhile. */
const latest = (): Sources => getDefaultStore().get(sourcesAtom);

function ImageCard({ name }: { name: string }): ReactNode {
  const path = `assets/${name}`;
  const [digest, screens] = [
    useAtomValue(sourcesAtom)[path],
    useAtomValue(statusAtom).usage[`asset:${name}`],
  ];
  function replace(fileName: string, uploaded: string): void {
    edit(replaceImage(latest(), path, fileName, uploaded));
    lookAtAny(screens);
  }
  return (
    <article className="card stack" aria-label={name}>
      <img className="thumbnail" src={imageAddress(path, digest)} alt="" loading="lazy" />
      <h3>{name}</h3>
      <UsedOn screens={screens} />
      <div className="line">
        <Upload label="Replace" onUploaded={replace} />
        {!screens && (
          <Button look="icon" icon={Trash2} label="Remove" onClick={() => edit({ [path]: null })} />
        )}
      </div>
    </article>
  );
}

export function ImagesPanel(): ReactNode {
  const [sources, { usage }, { screen }] = [
    useAtomValue(sourcesAtom),
    useAtomValue(statusAtom),
    useAtomValue(viewAtom),
  ];
  // First those that wait to be used, then this screen's own.
  const order = (name: string, screens = usage[`asset:${name}`]): number =>
    !screens ? 0 : screens.includes(screen) && screens.length < 8 ? 1 : 2;
  return (
    <div className="panel stack">
      <div className="line">
        <h2 className="grow">Images</h2>
        <Upload
          label="Upload a new image"
          onUploaded={(fileName, digest) => edit(addImage(latest(), fileName, digest).changes)}
        />
      </div>
      <p className="hint">
        Replacing an image changes it wherever it is used. To change it in one place or one market, click it
        in the preview.
      </p>
      <div className="tiles wide">
        {assetNames(sources)
          .toSorted((left, right) => order(left) - order(right))
          .map((name) => (
            <ImageCard key={name} name={name} />
          ))}
      </div>
    </div>
  );
}
