import { locate, locateKey } from '../../base/json/places';
import type { Audit } from './audit';

export function checkDocuments(audit: Audit): void {
  const { app, documents } = audit.project;
  const notes = app.documents ?? {};
  const agreements = Object.keys(notes).filter((name) => notes[name]?.isAgreement);
  if (agreements.length === 0) {
    audit.find(
      'agreement-language',
      locate(app, 'documents'),
      'No document is marked as the loan agreement. Give it "isAgreement": true under "documents".',
    );
  }
  for (const name of agreements.filter((agreement) => !documents.has(`${agreement}.id`))) {
    audit.find(
      'agreement-language',
      locateKey(notes, name),
      `The agreement has no Indonesian text. Add documents/${name}.id.md.`,
    );
  }
}
