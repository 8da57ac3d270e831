// What must not enter a commit unless the scope names it. Once a key is pushed, taking it back does not help.
import { matcherOf } from './scope.ts';

const SECRET_FILES = [
  /(^|\/)(\.env([._-][^/]*)?|\.envrc|\.dev\.vars|[._]netrc|\.git-credentials|\.pypirc|\.pgpass|\.htpasswd)$/i,
  /\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gdkey|mobileprovision|ulf)$/i,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/.]*$/i,
  /(^|\/)\.(ssh|aws|gnupg|secrets)\//i,
  /(^|\/)\.?(secrets?|(export_)?credentials|api[_-]?keys?)(\.(json|ya?ml|toml|ini|cfg|txt|properties))?$/i,
  /(^|\/)(client_secret|service[_-]?account)[^/]*\.json$/i,
];
const EXAMPLE = /[._-](example|sample|template|dist)(\.\w+)?$/i;

export const isSecretName = (path: string): boolean =>
  SECRET_FILES.some((name) => name.test(path)) && !EXAMPLE.test(path);

/** Files whose names say that they hold secrets, unless the scope asks for them, as `.env` or `certs/*.pem` does. */
export function secretMatcher(scope: string[]): (file: string) => boolean {
  const isAskedFor = matcherOf(
    scope.filter((glob) => !glob.startsWith('!') && isSecretName(glob.replaceAll('\\', '/'))),
  );
  return (file) => isSecretName(file) && !isAskedFor(file);
}

/** Keys that their issuers give a fixed form, and stored passwords. Git searches with it too, so it is plain POSIX. */
export const SECRET_TEXT = new RegExp(
  [
    '-----BEGIN [A-Z ]*PRIVATE KEY',
    '(^|[^A-Za-z0-9+/_-])((AKIA|ASIA)[A-Z0-9]{16}|LTAI[A-Za-z0-9]{12,20}|AKID[A-Za-z0-9]{32})([^A-Za-z0-9+/]|$)',
    '(gh[pousr]|github_pat|npm|sk_live)_[A-Za-z0-9]{22}',
    '(^|[^A-Za-z0-9_-])(sk-[A-Za-z0-9]{32}|sk-(ant|proj)-[A-Za-z0-9_-]{32}|xox[abp]-[0-9]{8}|glpat-[A-Za-z0-9_-]{20})',
    ':_authToken=[A-Za-z0-9]',
    'keystore/release_pass(word)?="[^"]',
  ].join('|'),
);
