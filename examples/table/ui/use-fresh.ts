import { useEffect, useRef, useState } from 'preact/hooks';

const LEAST_REST_MS = 1_000;
const MOST_REST_MS = 30_000;

/**
 * The latest result of `load`, which runs again whenever `version` has changed. However busy the
 * table, it runs once at a time, and rests after each run, longer after a slow one.
 */
export function useFresh<Result>(load: () => Promise<Result>, version: unknown) {
  const [result, setResult] = useState<Result>();
  const [runs, setRuns] = useState(0);
  const isBusy = useRef(false);
  const loaded = useRef<unknown>(undefined);

  useEffect(() => {
    if (isBusy.current || loaded.current === version) return;
    isBusy.current = true;
    loaded.current = version;
    const start = performance.now();
    function wake(): void {
      isBusy.current = false;
      // An effect can run late, when its own `runs` is already out of date.
      setRuns((latest) => latest + 1);
    }
    void load()
      .then(setResult, console.warn)
      .then(() => {
        const rest = LEAST_REST_MS + 2 * (performance.now() - start);
        setTimeout(wake, Math.min(rest, MOST_REST_MS));
      });
  }, [version, runs]);

  return result;
}
