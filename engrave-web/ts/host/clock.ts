/** The one animation loop of the page. With nothing due, it asks the browser for nothing. */

type Task = (now: number) => void;

/** When each task is due, on the clock of `performance.now()`. */
const tasks = new Map<Task, number>();
let frame = 0;
let timer = 0;

/** Runs a task in the first frame after `delay` milliseconds, or sooner if it is already due sooner. */
export function schedule(task: Task, delay: number): void {
  const due = delay > 0 ? performance.now() + delay : 0;
  tasks.set(task, Math.min(due, tasks.get(task) ?? due));
  plan();
}

/** Forgets a task. */
export function cancel(task: Task): void {
  if (tasks.delete(task)) plan();
}

function plan(): void {
  clearTimeout(timer);
  const wait = Math.min(...tasks.values()) - performance.now();
  if (wait <= 0) {
    frame ||= requestAnimationFrame(tick);
    return;
  }
  cancelAnimationFrame(frame);
  frame = 0;
  if (tasks.size > 0) timer = window.setTimeout(plan, Math.ceil(wait));
}

function tick(now: number): void {
  frame = 0;
  const deadline = performance.now();
  for (const [task, due] of [...tasks]) {
    if (due <= deadline && tasks.delete(task)) task(now);
  }
  plan();
}
