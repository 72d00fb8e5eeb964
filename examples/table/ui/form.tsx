// What all the forms share: each problem beside its own field, and word of what is still waiting.
import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes } from 'preact';
import { useId } from 'preact/hooks';
import type { Action, Request } from './use-action';

export function Form(props: { onSubmit: () => void; children: ComponentChildren }) {
  function submit(event: Event): void {
    event.preventDefault();
    props.onSubmit();
  }
  return <form onSubmit={submit}>{props.children}</form>;
}

type FieldProps = Pick<InputHTMLAttributes, 'placeholder' | 'required' | 'dir' | 'spellcheck'> & {
  label: string;
  name: string;
  value: string;
  onValue: (value: string) => void;
  action: Action;
};

/** Whether the request was refused for a value that is still in its field. */
const isAbout = ({ argument, variables }: Request, fields: Record<string, string>) =>
  Object.entries(fields).some(([name, value]) => name === argument && variables[name] === value);

export function Field({ label, onValue, action, ...input }: FieldProps) {
  const id = useId();
  const refused = action.requests.find((it) => isAbout(it, { [input.name]: input.value }));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        dir="auto"
        autocomplete="off"
        autocapitalize={input.spellcheck === false ? 'off' : undefined}
        aria-invalid={Boolean(refused)}
        aria-describedby={refused && `${id}-problem`}
        onInput={({ currentTarget }) => {
          if (refused) action.drop(refused.key);
          onValue(currentTarget.value);
        }}
        {...input}
      />
      {refused && (
        <p id={`${id}-problem`} class="problem" role="alert">
          <Notation text={refused.problem!} />
        </p>
      )}
    </div>
  );
}

/** A line for each request, but for those whose problem stands beside one of `fields`. */
export function Feedback(props: {
  action: Action;
  fields?: Record<string, string>;
  /** By argument: what to say in place of the server's words, which are for programmers. */
  advice?: Record<string, string>;
}) {
  const { requests, run } = props.action;
  return requests
    .filter((request) => !isAbout(request, props.fields ?? {}))
    .map(({ key, label, variables, state, problem, argument }) =>
      state === 'waiting' ? (
        <p key={key} class="waiting" role="status">
          Waiting for the server: <bdi>{label}</bdi>
        </p>
      ) : (
        <p key={`${key} failed`} class="problem" role="alert">
          <bdi>{label}</bdi>:{' '}
          {state === 'refused' ? (
            <Notation text={props.advice?.[String(argument)] ?? problem!} />
          ) : (
            <>
              no answer from the server. It may have counted, and cannot count twice.{' '}
              <Button onPress={() => run(label, variables as never)}>Send again</Button>
            </>
          )}
        </p>
      ),
    );
}

/** Without `onPress` it submits its form. */
export function Button({
  onPress,
  ...button
}: Pick<
  ButtonHTMLAttributes,
  'class' | 'aria-label' | 'aria-expanded' | 'tabIndex' | 'children'
> & {
  onPress?: () => void;
}) {
  // The server often answers between the two clicks of a double click, so the second is ignored.
  const click = (event: MouseEvent) => (event.detail > 1 ? event.preventDefault() : onPress?.());
  return <button type={onPress ? 'button' : 'submit'} onClick={click} {...button} />;
}

export function Checkbox(props: { label: string; isOn: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** Sets each [label] apart, or a right-to-left one would turn round the numbers that follow it. */
export function Notation({ text }: { text: string }) {
  const parts = text.split(/(?<=\[)([^[\]]*)(?=\])/);
  return <span dir="ltr">{parts.map((part, at) => (at % 2 ? <bdi>{part}</bdi> : part))}</span>;
}

const TIME = new Intl.DateTimeFormat([], { timeStyle: 'short' });
const DATE_AND_TIME = new Intl.DateTimeFormat([], { dateStyle: 'medium', timeStyle: 'short' });

export function Time({ at }: { at: string | number }) {
  const date = new Date(at);
  const format = date.toDateString() === new Date().toDateString() ? TIME : DATE_AND_TIME;
  return <time dateTime={date.toISOString()}>{format.format(date)}</time>;
}

export const Outage = () => (
  <p role="status" class="outage">
    The server cannot be reached. Reconnecting…
  </p>
);

/** Which of a chart's bars is under the pointer, from 0. */
export function barAt({ currentTarget, clientX }: MouseEvent, barCount: number): number {
  const { left, width } = (currentTarget as Element).getBoundingClientRect();
  return Math.max(0, Math.min(barCount - 1, Math.floor(((clientX - left) / width) * barCount)));
}

/** Rounds as on paper. `toFixed` gives 13.82 for 13.825, which in binary is a little less. */
export const rounded = (number: number, places: number) =>
  Number(number.toPrecision(13)).toLocaleString('en', {
    maximumFractionDigits: places,
    useGrouping: false,
  });

export const count = (number: number, one: string, many = `${one}s`) =>
  `${number} ${number === 1 ? one : many}`;
