import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from '../../../src/runner/browser/find.ts';
import { tempFolder } from '../../support/folders.ts';

/** Chromium kept to loopback whatever is tested. Of two equal flags the later counts, so the runner's own rule wins. */
export function loopbackChromium(): string {
  const path = join(tempFolder(), 'chromium');
  const before = `'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost' --no-proxy-server --allow-loopback-in-peer-connection`;
  const after = '--disable-features=WebRtcHideLocalIpsWithMdns,LocalNetworkAccessChecks';
  writeFileSync(path, `#!/bin/sh\nexec '${findBrowser(undefined)}' ${before} "$@" ${after}\n`, { mode: 0o755 });
  return path;
}
