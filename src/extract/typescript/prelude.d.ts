// The built-in types, as far as they carry a project's own types from one place to another.
// `__element__` is what iterating gives, and `__awaited__` what awaiting gives.

export interface Iterable<T> {
  __element__: T;
}
export interface IteratorResult<T> {
  value: T;
}
export interface Iterator<T> extends Iterable<T> {
  next(): IteratorResult<T>;
  toArray(): T[];
}
export interface AsyncIterator<T> extends Iterable<T> {
  next(): Promise<IteratorResult<T>>;
}
export type IterableIterator<T> = Iterator<T>;
export type Generator<T> = Iterator<T>;
export type AsyncIterable<T> = Iterable<T>;
export type AsyncIterableIterator<T> = AsyncIterator<T>;
export type AsyncGenerator<T> = AsyncIterator<T>;

export declare class Array<T> {
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, map: (item: T) => U): U[];
  static isArray(value: unknown): value is unknown[];
  static of<T>(...items: T[]): T[];

  __element__: T;
  [index: number]: T;
  at(index: number): T;
  pop(): T;
  shift(): T;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  concat(...others: unknown[]): T[];
  slice(start?: number, end?: number): T[];
  splice(start: number, count?: number, ...items: T[]): T[];
  reverse(): T[];
  toReversed(): T[];
  sort(compare?: (a: T, b: T) => number): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  filter(test: (item: T) => unknown): T[];
  find(test: (item: T) => unknown): T;
  findLast(test: (item: T) => unknown): T;
  findIndex(test: (item: T) => unknown): number;
  findLastIndex(test: (item: T) => unknown): number;
  some(test: (item: T) => unknown): boolean;
  every(test: (item: T) => unknown): boolean;
  forEach(visit: (item: T) => void): void;
  map<U>(convert: (item: T) => U): U[];
  flatMap<U>(convert: (item: T) => U[]): U[];
  reduce(combine: (total: T, item: T) => unknown): T;
  reduce<U>(combine: (total: U, item: T) => unknown, initial: U): U;
  reduceRight<U>(combine: (total: U, item: T) => unknown, initial: U): U;
  values(): Iterator<T>;
  entries(): Iterator<[number, T]>;
}
export type ReadonlyArray<T> = Array<T>;
export type ArrayLike<T> = Array<T>;

export declare class Set<T> {
  constructor(items?: Iterable<T>);
  __element__: T;
  add(item: T): this;
  forEach(visit: (item: T) => void): void;
  keys(): Iterator<T>;
  values(): Iterator<T>;
}
export type ReadonlySet<T> = Set<T>;

export declare class Map<K, V> {
  constructor(entries?: Iterable<[K, V]>);
  __element__: [K, V];
  get(key: K): V;
  set(key: K, value: V): this;
  forEach(visit: (value: V, key: K) => void): void;
  keys(): Iterator<K>;
  values(): Iterator<V>;
  entries(): Iterator<[K, V]>;
}
export type ReadonlyMap<K, V> = Map<K, V>;

export declare class WeakMap<K, V> {
  get(key: K): V;
  set(key: K, value: V): this;
}

export declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

export declare class Promise<T> {
  static resolve<T>(value: T): Promise<Awaited<T>>;
  static all<T>(promises: Iterable<T>): Promise<Awaited<T>[]>;
  static race<T>(promises: Iterable<T>): Promise<Awaited<T>>;

  __awaited__: T;
  then<U>(next: (value: T) => U, recover?: unknown): Promise<Awaited<U>>;
  catch(recover: unknown): Promise<T>;
  finally(cleanUp: unknown): Promise<T>;
}
export type PromiseLike<T> = Promise<T>;

export declare const Object: {
  assign<T, A>(target: T, a: A): T & A;
  assign<T, A, B>(target: T, a: A, b: B, ...more: unknown[]): T & A & B;
  create<T>(prototype: T, descriptors?: unknown): T;
  freeze<T>(value: T): T;
  seal<T>(value: T): T;
  values<T>(record: Record<string, T>): T[];
  entries<T>(record: Record<string, T>): [string, T][];
};

export declare const Proxy: {
  new <T>(target: T, handler: unknown): T;
};

export type Record<K, V> = { [key: string]: V };
export type Partial<T> = T;
export type Required<T> = T;
export type Readonly<T> = T;
export type NonNullable<T> = T;
export type NoInfer<T> = T;
export type Pick<T, Keys> = T;
export type Omit<T, Keys> = T;
export type Exclude<T, Excluded> = T;
export type Extract<T, Kept> = T;
