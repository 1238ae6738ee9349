import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const patienceMs = 30_000;
/** Tells this process's claims from those of a dead one that had the same id, as in a container. */
const ownClaims = new Set<string>();

function isAlive(claim: string): boolean {
  const pid = Number(claim.split('.')[0]);
  if (pid === process.pid) return ownClaims.has(claim);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Whoever finds no living claim but their own has the lock, so a killed process never leaves it stuck. */
export async function withFolderLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const claim = `${process.pid}.${randomUUID()}`;
  await mkdir(folder, { recursive: true });
  ownClaims.add(claim);
  try {
    for (
      const deadline = Date.now() + patienceMs;
      Date.now() < deadline;
      await pause(10 + Math.random() * 60)
    ) {
      await writeFile(join(folder, claim), '');
      const others = (await readdir(folder)).filter((other) => other !== claim);
      if (!others.some(isAlive)) {
        await Promise.all(others.map((other) => rm(join(folder, other), { force: true })));
        return await work();
      }
      await rm(join(folder, claim));
    }
    throw new Error(`Another process holds ${folder}. If none is running, delete that folder.`);
  } finally {
    ownClaims.delete(claim);
    await rm(join(folder, claim), { force: true });
  }
}
