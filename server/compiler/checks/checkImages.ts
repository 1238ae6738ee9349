import { memoize } from '../../../schemas/values/memoize';
import type { Report } from '../../base/json/problems';
import type { Asset, Project } from '../read/readProject';
import { imageFault } from './imageFault';

const findAssetFault = memoize(({ contentType, bytes }: Asset) =>
  contentType.startsWith('image/') ? (imageFault(contentType, bytes) ?? '') : '',
);

export function checkImages({ assets }: Project, report: Report): void {
  for (const [name, asset] of assets)
    if (findAssetFault(asset))
      report(
        asset.place,
        'bad-image',
        `${name} ${findAssetFault(asset)}, so it would not show. Export it again.`,
      );
}
