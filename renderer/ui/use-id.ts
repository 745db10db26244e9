import { useParams } from 'react-router-dom';

/** A numeric route parameter. The server refuses one that is not a number. */
export function useId(name: string = 'id'): number {
  return Number(useParams()[name]);
}
