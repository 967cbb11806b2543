-- Dining philosophers with a host
-- The host seats all but one of them at a time, so somebody can always
-- get both forks, and there is no deadlock.
-- The predicates and the properties are in dining_host.query.
-- Try it: remove `when Seated < N - 1 =>`. `Seated` then leaves its range,
-- and a trace shows how.
procedure Dining_Host is
   N : constant := 3;

   type Seat is mod N;

   task type Fork is
      entry Take;
      entry Drop;
   end Fork;

   task type Philosopher is
      entry Sit_At (Place : in Seat);
   end Philosopher;

   task Host is
      entry Enter;
      entry Leave;
   end Host;

   Forks        : array (Seat) of Fork;
   Philosophers : array (Seat) of Philosopher;

   task body Fork is
   begin
      loop
         accept Take;
         accept Drop;
      end loop;
   end Fork;

   task body Philosopher is
      Own : Seat;
   begin
      accept Sit_At (Place : in Seat) do
         Own := Place;
      end Sit_At;
      loop
         Host.Enter;
         Forks (Own).Take;
         Forks (Own + 1).Take;
         pragma Event (Eat);
         Forks (Own).Drop;
         Forks (Own + 1).Drop;
         Host.Leave;
      end loop;
   end Philosopher;

   task body Host is
      Seated : Integer range 0 .. N - 1 := 0;
   begin
      loop
         select
            when Seated < N - 1 =>
               accept Enter;
               Seated := Seated + 1;
         or
            accept Leave;
            Seated := Seated - 1;
         end select;
      end loop;
   end Host;

begin
   for Place in Seat loop
      Philosophers (Place).Sit_At (Place);
   end loop;
end Dining_Host;
