import { expect, it, onTestFinished, vi } from 'vitest';
import { mostWorkers } from './pool.js';

it.each([1e8, 9e8])('starts one worker in a container of %d bytes', (bytes) => {
  const limit = vi.spyOn(process, 'constrainedMemory').mockReturnValue(bytes);
  onTestFinished(() => limit.mockRestore());
  expect(mostWorkers()).toBe(1);
});
