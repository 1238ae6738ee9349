declare module 'autocannon' {
  export interface Request {
    method?: 'GET' | 'POST';
    path: string;
    headers?: Record<string, string>;
    body?: string;
  }
  interface Client {
    setRequests(requests: (Request | { setupRequest(request: Request): Request })[]): void;
  }
  export default function autocannon(options: {
    url: string;
    connections: number;
    duration: number;
    setupClient(client: Client): void;
  }): Promise<{ '2xx': number; non2xx: number; errors: number; duration: number }>;
}
