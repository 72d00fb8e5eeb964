import { useState } from 'preact/hooks';
import { linkTo } from '../saved-seats';
import { Button } from './form';

export function Link({ name, token }: { name: string; token: string }) {
  const [wasCopied, setCopied] = useState<boolean>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(linkTo(token));
      setCopied(true);
    } catch {
      setCopied(false);
    }
  }
  return (
    <>
      <div class="row">
        <input
          class="grow"
          readOnly
          aria-label={`Link for ${name}`}
          value={linkTo(token)}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button onPress={() => void copy()}>{wasCopied ? 'Copied' : 'Copy'}</Button>
      </div>
      {wasCopied === false && (
        <p class="problem" role="alert">
          The browser would not copy it. Copy it from the field.
        </p>
      )}
    </>
  );
}
