import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchDirectory } from './scratch';

/** The paths of a self-signed certificate for localhost, and of its key. */
export function makeCertificate() {
  const directory = scratchDirectory();
  const [key, certificate] = ['key.pem', 'ca.pem'].map((name) => join(directory, name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], {
    stdio: 'pipe',
  });
  return { key, certificate };
}
